(define (problem abbey)
  (:domain valley)
  (:objects abbot pilgrim - person porch - building relic - keepsake)
  (:init
    (lane porch market) (lane market porch)
    (visiting abbot market) (at abbot market) (= (coins abbot) 30) (= (apples abbot) 12)
    (has pilgrim relic) (= (coins pilgrim) 2))
  (:goal (and)))

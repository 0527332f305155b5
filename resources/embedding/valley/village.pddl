(define (problem village)
  (:domain valley)
  (:objects ann ben hero marco nell - person gate - building green - place ring - keepsake)
  (:init
    (lane gate green) (lane green gate) (lane green market) (lane market green)
    (visiting ann market) (at ann market) (= (coins ann) 5) (= (apples ann) 8)
    (visiting ben gate) (at ben gate) (= (coins ben) 7) (= (apples ben) 2)
    ; The travellers, each as it starts at its home.
    (visiting hero market) (at hero market) (= (coins hero) 10)
    (= (coins marco) 20) (= (apples marco) 3) (has marco ring)
    (= (coins nell) 4))
  (:goal (and)))

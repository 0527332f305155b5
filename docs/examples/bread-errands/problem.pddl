; One street: home, lane, square, bakery.
(define (problem morning)
  (:domain bread)
  (:objects ann - person lane square - place)
  (:init
    (at ann home)
    (path home lane) (path lane home)
    (path lane square) (path square lane)
    (path square bakery) (path bakery square))
  (:goal (has-bread ann)))

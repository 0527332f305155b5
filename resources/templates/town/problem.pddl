; Who and what is in the town, and where it all starts. The preview adds places and people here.
(define (problem morning)
  (:domain town)
  (:objects)
  (:init)
  (:goal (and)))

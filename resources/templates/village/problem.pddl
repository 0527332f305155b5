; Who and what is in the world, and where it all starts.
(define (problem morning)
  (:domain village)
  (:objects
    ada bruno - villager
    square mill well bakery - place
    flour bucket - thing)
  (:init
    (path square mill) (path mill square)
    (path square well) (path well square)
    (path square bakery) (path bakery square)
    (path mill well) (path well mill)
    (at ada square)
    (at bruno bakery)
    (lies flour mill)
    (lies bucket well))
  (:goal (and (lies flour bakery) (lies bucket bakery))))

; The action names a predicate that is not declared.
(define (domain lamp)
  (:predicates (lit))
  (:action light :parameters () :effect (burning)))

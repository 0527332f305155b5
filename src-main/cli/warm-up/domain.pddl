; The build plans this once, to save the bytecode of the reader and the planner. So it uses much of the
; language, and is just hard enough for both searches to start.
(define (domain warm-up)
  (:requirements :adl :derived-predicates :action-costs)
  (:types disc peg - place)
  (:constants left middle right - peg)
  (:predicates (on ?d - disc ?p - (either disc peg)) (smaller ?d - disc ?p - place)
               (covered ?p - place) (moved ?d - disc) (tired))
  (:functions (weight ?d - disc) (total-cost) - number)
  (:derived (covered ?p - place) (exists (?d - disc) (on ?d ?p)))
  (:action move
    :parameters (?d - disc ?from ?to - place)
    :precondition (and (on ?d ?from) (not (= ?from ?to)) (smaller ?d ?to) (not (covered ?d))
                       (forall (?other - disc) (imply (smaller ?other ?to) (not (on ?other ?to))))
                       (or (not (tired)) (moved ?d)))
    :effect (and (on ?d ?to) (not (on ?d ?from)) (moved ?d) (increase (total-cost) (weight ?d))
                 (when (not (moved ?d)) (tired))))
  (:action rest
    :effect (and (not (tired)) (forall (?d - disc) (when (covered ?d) (not (moved ?d)))))))

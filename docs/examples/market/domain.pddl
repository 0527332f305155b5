(define (domain market)
  (:requirements :typing :negative-preconditions)
  (:types person place - object
          resident stranger - person)
  (:predicates (at ?p - person ?l - place) (street ?a ?b - place)
               (lives ?p - person ?l - place) (works ?p - person ?l - place)
               (sells-bread ?l - place) (has-bread ?p - person) (fed ?p - person) (worked ?p - person))

  (:action walk
    :parameters (?p - person ?from ?to - place)
    :precondition (and (at ?p ?from) (street ?from ?to))
    :effect (and (not (at ?p ?from)) (at ?p ?to)))

  (:action buy
    :parameters (?p - person ?l - place)
    :precondition (and (at ?p ?l) (sells-bread ?l) (not (has-bread ?p)))
    :effect (has-bread ?p))

  (:action eat
    :parameters (?p - person ?l - place)
    :precondition (and (at ?p ?l) (lives ?p ?l) (has-bread ?p))
    :effect (and (not (has-bread ?p)) (fed ?p)))

  (:action work
    :parameters (?p - person ?l - place)
    :precondition (and (at ?p ?l) (works ?p ?l))
    :effect (worked ?p)))

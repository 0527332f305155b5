; Level 2: they walk the lanes.
(define (domain valley)
  (:requirements :strips :typing :negative-preconditions :equality :numeric-fluents)
  (:types building - place person place keepsake)
  (:constants market - building)
  (:predicates
    (visiting ?p - person ?b - building)
    (has ?p - person ?k - keepsake)
    (at ?p - person ?x - place)
    (lane ?from ?to - place))
  (:functions (coins ?p - person) (apples ?p - person))

  (:action visit
    :parameters (?p - person ?from ?to - building)
    :precondition (and (visiting ?p ?from) (at ?p ?from) (not (= ?from ?to)))
    :effect (and (not (visiting ?p ?from)) (visiting ?p ?to)))

  (:action buy
    :parameters (?p ?seller - person)
    :precondition (and (not (= ?p ?seller)) (visiting ?p market) (visiting ?seller market)
                       (>= (coins ?p) 1) (>= (apples ?seller) 1) (at ?p market) (at ?seller market))
    :effect (and (decrease (coins ?p) 1) (increase (coins ?seller) 1)
                 (decrease (apples ?seller) 1) (increase (apples ?p) 1)))

  (:action give
    :parameters (?p ?to - person ?k - keepsake)
    :precondition (and (not (= ?p ?to)) (visiting ?p market) (visiting ?to market)
                       (has ?p ?k) (not (has ?to ?k)) (at ?p market) (at ?to market))
    :effect (and (not (has ?p ?k)) (has ?to ?k)))

  (:action walk
    :parameters (?p - person ?from ?to - place)
    :precondition (and (at ?p ?from) (lane ?from ?to))
    :effect (and (not (at ?p ?from)) (at ?p ?to))))

; Level 1: people visit buildings and trade at the market.
(define (domain valley)
  (:requirements :strips :typing :negative-preconditions :equality :numeric-fluents)
  (:types person building keepsake)
  (:constants market - building)
  (:predicates
    (visiting ?p - person ?b - building)
    (has ?p - person ?k - keepsake))
  (:functions (coins ?p - person) (apples ?p - person))

  (:action visit
    :parameters (?p - person ?from ?to - building)
    :precondition (and (visiting ?p ?from) (not (= ?from ?to)))
    :effect (and (not (visiting ?p ?from)) (visiting ?p ?to)))

  (:action buy
    :parameters (?p ?seller - person)
    :precondition (and (not (= ?p ?seller)) (visiting ?p market) (visiting ?seller market)
                       (>= (coins ?p) 1) (>= (apples ?seller) 1))
    :effect (and (decrease (coins ?p) 1) (increase (coins ?seller) 1)
                 (decrease (apples ?seller) 1) (increase (apples ?p) 1)))

  (:action give
    :parameters (?p ?to - person ?k - keepsake)
    :precondition (and (not (= ?p ?to)) (visiting ?p market) (visiting ?to market)
                       (has ?p ?k) (not (has ?to ?k)))
    :effect (and (not (has ?p ?k)) (has ?to ?k))))

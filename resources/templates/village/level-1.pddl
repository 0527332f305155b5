; The rules. Edit them and the running world follows.
(define (domain village)
  (:requirements :strips :typing)
  (:types villager place thing)
  (:predicates
    ; A villager can walk from one place to the other.
    (path ?from ?to - place)
    (at ?v - villager ?p - place)
    (lies ?t - thing ?p - place)
    (holds ?v - villager ?t - thing))

  (:action walk
    :parameters (?v - villager ?from ?to - place)
    :precondition (and (at ?v ?from) (path ?from ?to))
    :effect (and (not (at ?v ?from)) (at ?v ?to)))

  (:action take
    :parameters (?v - villager ?t - thing ?p - place)
    :precondition (and (at ?v ?p) (lies ?t ?p))
    :effect (and (not (lies ?t ?p)) (holds ?v ?t)))

  (:action put
    :parameters (?v - villager ?t - thing ?p - place)
    :precondition (and (at ?v ?p) (holds ?v ?t))
    :effect (and (not (holds ?v ?t)) (lies ?t ?p))))

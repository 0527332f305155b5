; A working day in a harbour city. Every walk is carried out on the crowd map of its quarter.
(define (domain harbour-city)
  (:requirements :typing :negative-preconditions :equality)
  (:types place person - object
          local courier - person
          docker trader clerk stranger - local)
  (:constants gate - place)
  (:predicates
    (at ?p - person ?l - place)
    (lives ?p - local ?l - place)
    (works ?p - local ?l - place)
    (serves-food ?l - place)
    (sociable ?l - place)
    (depot ?l - place)
    (fed ?p - local)
    (cheered ?p - local)
    (rested ?p - local)
    (delivered ?c - courier))

  (:action walk
    :parameters (?p - person ?from ?to - place)
    :precondition (and (at ?p ?from) (not (= ?from ?to)))
    :effect (and (not (at ?p ?from)) (at ?p ?to)))

  (:action work
    :parameters (?p - local ?l - place)
    :precondition (and (at ?p ?l) (works ?p ?l))
    :effect (and))

  (:action eat
    :parameters (?p - local ?l - place)
    :precondition (and (at ?p ?l) (serves-food ?l) (not (fed ?p)))
    :effect (fed ?p))

  (:action chat
    :parameters (?p - local ?l - place)
    :precondition (and (at ?p ?l) (sociable ?l) (not (cheered ?p)))
    :effect (cheered ?p))

  (:action rest
    :parameters (?p - local ?l - place)
    :precondition (and (at ?p ?l) (lives ?p ?l) (not (rested ?p)))
    :effect (rested ?p))

  (:action deliver
    :parameters (?c - courier ?l - place)
    :precondition (and (at ?c ?l) (depot ?l) (not (delivered ?c)))
    :effect (delivered ?c)))

; Level 1: who does what, hour by hour, and nowhere in particular.
(define (domain smugglers)
  (:requirements :adl :numeric-fluents)
  (:types
    villager guard smuggler sailor inspector - person)
  (:predicates
    (night)
    (asleep ?p - person)
    (baker ?v - villager)
    (shopkeeper ?v - villager)
    (on-watch ?g - guard)
    (has-brandy ?s - smuggler)
    (wanted ?s - smuggler)
    (jailed ?s - smuggler))
  (:functions
    (gold ?p - person)
    (loaves)
    (time-of-day))

  (:action go-to-bed
    :parameters (?v - villager)
    :precondition (not (asleep ?v))
    :effect (asleep ?v))

  (:action get-up
    :parameters (?v - villager)
    :precondition (and (asleep ?v) (not (baker ?v)))
    :effect (not (asleep ?v)))

  ; The baker goes from her bed straight to the oven. A turn of its own for getting up would put her an hour behind.
  (:action bake
    :parameters (?v - villager)
    :precondition (and (baker ?v) (not (night)))
    :effect (and (not (asleep ?v)) (increase (loaves) 4)))

  (:action fish
    :parameters (?v - villager)
    :precondition (and (not (baker ?v)) (not (shopkeeper ?v)) (not (asleep ?v)) (not (night)))
    :effect (increase (gold ?v) 2))

  (:action buy-bread
    :parameters (?p - person ?seller - villager)
    :precondition (and (shopkeeper ?seller) (not (= ?p ?seller)) (not (asleep ?p)) (not (asleep ?seller))
                       (>= (time-of-day) 8) (< (time-of-day) 18) (>= (loaves) 1) (>= (gold ?p) 1)
                       (forall (?s - smuggler) (imply (= ?s ?p) (not (jailed ?s)))))
    :effect (and (decrease (loaves) 1) (decrease (gold ?p) 1) (increase (gold ?seller) 1)))

  (:action land-brandy
    :parameters (?s - smuggler)
    :precondition (and (night) (not (jailed ?s)) (not (has-brandy ?s)))
    :effect (has-brandy ?s))

  (:action sell-brandy
    :parameters (?s - smuggler)
    :precondition (and (has-brandy ?s) (not (jailed ?s)))
    :effect (and (not (has-brandy ?s)) (increase (gold ?s) 3)))

  (:action steal
    :parameters (?s - smuggler ?victim - villager)
    :precondition (and (night) (shopkeeper ?victim) (asleep ?victim) (not (jailed ?s)) (>= (gold ?victim) 5))
    :effect (and (decrease (gold ?victim) 5) (increase (gold ?s) 5)))

  (:action arrest
    :parameters (?g - guard ?s - smuggler)
    :precondition (and (on-watch ?g) (not (jailed ?s)) (or (has-brandy ?s) (wanted ?s)))
    :effect (and (jailed ?s) (not (has-brandy ?s)) (not (wanted ?s)))))

; Level 2: everybody walks the streets, the shop has a lock, and a thief leaves footprints.
(define (domain smugglers)
  (:requirements :adl :numeric-fluents)
  (:types
    villager guard smuggler sailor inspector - person
    place)
  (:constants bakery shop dock cove tavern - place)
  (:predicates
    (night)
    (asleep ?p - person)
    (baker ?v - villager)
    (shopkeeper ?v - villager)
    (on-watch ?g - guard)
    (has-brandy ?s - smuggler)
    (wanted ?s - smuggler)
    (jailed ?s - smuggler)
    (at ?p - person ?where - place)
    (street ?from ?to - place)
    (home ?v - villager ?where - place)
    (locked ?where - place)
    (has-lockpick ?s - smuggler)
    (footprints ?s - smuggler ?where - place)
    (knocked-out ?g - guard))
  (:functions
    (gold ?p - person)
    (loaves)
    (time-of-day))

  (:action walk
    :parameters (?p - person ?from ?to - place)
    :precondition (and (at ?p ?from) (street ?from ?to) (not (locked ?to)) (not (asleep ?p))
                       (forall (?s - smuggler) (imply (= ?s ?p) (not (jailed ?s)))))
    :effect (and (not (at ?p ?from)) (at ?p ?to)))

  (:action go-to-bed
    :parameters (?v - villager ?where - place)
    :precondition (and (not (asleep ?v)) (home ?v ?where) (at ?v ?where))
    :effect (asleep ?v))

  (:action get-up
    :parameters (?v - villager)
    :precondition (asleep ?v)
    :effect (not (asleep ?v)))

  (:action bake
    :parameters (?v - villager)
    :precondition (and (baker ?v) (not (asleep ?v)) (not (night)) (at ?v bakery))
    :effect (increase (loaves) 4))

  (:action fish
    :parameters (?v - villager)
    :precondition (and (not (baker ?v)) (not (shopkeeper ?v)) (not (asleep ?v)) (not (night)) (at ?v dock))
    :effect (increase (gold ?v) 2))

  (:action buy-bread
    :parameters (?p - person ?seller - villager)
    :precondition (and (shopkeeper ?seller) (not (= ?p ?seller)) (not (asleep ?p)) (not (asleep ?seller))
                       (>= (time-of-day) 8) (< (time-of-day) 18) (>= (loaves) 1) (>= (gold ?p) 1)
                       (forall (?s - smuggler) (imply (= ?s ?p) (not (jailed ?s))))
                       (at ?p shop) (at ?seller shop))
    :effect (and (decrease (loaves) 1) (decrease (gold ?p) 1) (increase (gold ?seller) 1)))

  (:action land-brandy
    :parameters (?s - smuggler)
    :precondition (and (night) (not (jailed ?s)) (not (has-brandy ?s)) (at ?s cove))
    :effect (and (has-brandy ?s) (footprints ?s cove)))

  (:action sell-brandy
    :parameters (?s - smuggler)
    :precondition (and (has-brandy ?s) (not (jailed ?s)) (at ?s tavern))
    :effect (and (not (has-brandy ?s)) (increase (gold ?s) 3)))

  (:action fetch-lockpick
    :parameters (?s - smuggler)
    :precondition (and (at ?s tavern) (not (has-lockpick ?s)) (not (jailed ?s)))
    :effect (has-lockpick ?s))

  (:action pick-lock
    :parameters (?s - smuggler ?from ?to - place)
    :precondition (and (at ?s ?from) (street ?from ?to) (locked ?to) (has-lockpick ?s) (not (jailed ?s)))
    :effect (and (not (locked ?to)) (not (has-lockpick ?s))))

  ; The quick way in: the guard on watch has the key.
  (:action knock-out
    :parameters (?s - smuggler ?g - guard ?where - place)
    :precondition (and (at ?s ?where) (at ?g ?where) (on-watch ?g) (locked shop) (not (jailed ?s)))
    :effect (and (knocked-out ?g) (not (locked shop))))

  (:action steal
    :parameters (?s - smuggler ?victim - villager)
    :precondition (and (night) (shopkeeper ?victim) (asleep ?victim) (not (jailed ?s)) (>= (gold ?victim) 5)
                       (at ?s shop))
    :effect (and (decrease (gold ?victim) 5) (increase (gold ?s) 5) (footprints ?s shop)))

  (:action accuse
    :parameters (?i - inspector ?s - smuggler)
    :precondition (and (at ?i shop) (footprints ?s shop) (not (wanted ?s)) (not (jailed ?s)))
    :effect (wanted ?s))

  (:action arrest
    :parameters (?g - guard ?s - smuggler ?where - place)
    :precondition (and (on-watch ?g) (not (jailed ?s)) (or (has-brandy ?s) (wanted ?s))
                       (at ?g ?where) (at ?s ?where))
    :effect (and (jailed ?s) (not (has-brandy ?s)) (not (wanted ?s)))))

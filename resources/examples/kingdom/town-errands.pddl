; The errand level, derived from town.pddl: its moves are joined into whole trips. This file is for
; reading and export. It is not read back, so an edit here changes nothing: edit town.pddl, and
; renew this level.
(define (domain kingdom)
  (:requirements :adl :numeric-fluents)
  (:types
    villager trader - person
    farmer miller cook grocer smith weaver - villager
    baker innkeeper - cook
    field cottages corner - place
    person place)
  (:constants mill bakery market inn smithy gate - place)
  (:predicates
    (street ?from ?to - place)
    (meeting-place ?where - place)
    (home ?v - villager ?c - cottages)
    (works-at ?v - villager ?where - place)
    (at ?p - person ?where - place)
    (asleep ?p - person)
    (hungry ?v - villager)
    (thirsty ?v - villager)
    (ragged ?v - villager)
    (has-news ?p - person)
    (has-sheaf ?v - farmer)
    (has-sack ?v - cook)
    (has-tray ?v - baker)
    (has-bolt ?v - weaver))
  (:functions
    (time-of-day) - number
    (mouths) - number
    (grain) - number
    (flour) - number
    (bread) - number
    (ale) - number
    (cloth) - number
    (crop ?f - field) - number
    (coins ?p - person) - number
    (loaves ?v - villager) - number
    (wear ?v - farmer) - number
    (bolts ?t - trader) - number)

  (:action go
    :parameters (?who - person ?from ?to - place)
    :precondition (and (at ?who ?from) (not (asleep ?who)) (not (= ?from ?to)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action go-to-bed
    :parameters (?v - villager ?c - cottages)
    :precondition (and (home ?v ?c) (at ?v ?c) (not (asleep ?v)))
    :effect (asleep ?v))

  (:action wake
    :parameters (?v - villager)
    :precondition (asleep ?v)
    :effect (and (not (asleep ?v)) (hungry ?v)))

  (:action eat
    :parameters (?v - villager)
    :precondition (and (hungry ?v) (>= (loaves ?v) 1))
    :effect (and (not (hungry ?v)) (decrease (loaves ?v) 1)))

  (:action hoe
    :parameters (?v - farmer ?f - field)
    :precondition (and (works-at ?v ?f) (at ?v ?f) (< (crop ?f) 60))
    :effect (increase (crop ?f) 1))

  (:action reap
    :parameters (?v - farmer ?f - field)
    :precondition (and
      (works-at ?v ?f)
      (at ?v ?f)
      (not (has-sheaf ?v))
      (>= (crop ?f) 1)
      (< (wear ?v) 6))
    :effect (and (has-sheaf ?v) (decrease (crop ?f) 1) (increase (wear ?v) 1)))

  (:action sell-sheaf
    :parameters (?v - farmer)
    :precondition (and (at ?v mill) (has-sheaf ?v))
    :effect (and (not (has-sheaf ?v)) (increase (grain) 1) (increase (coins ?v) 1)))

  (:action mend-sickle
    :parameters (?v - farmer ?smith - smith)
    :precondition (and (at ?v smithy) (at ?smith smithy) (>= (wear ?v) 1) (>= (coins ?v) 1))
    :effect (and (assign (wear ?v) 0) (decrease (coins ?v) 1) (increase (coins ?smith) 1)))

  (:action forge
    :parameters (?v - smith)
    :precondition (at ?v smithy)
    :effect (increase (coins ?v) 1))

  (:action grind
    :parameters (?v - miller)
    :precondition (and (at ?v mill) (>= (grain) 6))
    :effect (and (decrease (grain) 6) (increase (flour) 1) (increase (coins ?v) 1)))

  (:action fetch-flour
    :parameters (?v - cook)
    :precondition (and (at ?v mill) (not (has-sack ?v)) (>= (flour) 1))
    :effect (and (has-sack ?v) (decrease (flour) 1)))

  (:action bake
    :parameters (?v - baker)
    :precondition (and (at ?v bakery) (has-sack ?v) (not (has-tray ?v)))
    :effect (and (not (has-sack ?v)) (has-tray ?v)))

  (:action stock-stall
    :parameters (?v - baker)
    :precondition (and (at ?v market) (has-tray ?v))
    :effect (and (not (has-tray ?v)) (increase (bread) 8) (increase (coins ?v) 1)))

  (:action brew
    :parameters (?v - innkeeper)
    :precondition (and (at ?v inn) (has-sack ?v))
    :effect (and (not (has-sack ?v)) (increase (ale) 12)))

  (:action weave
    :parameters (?v - weaver ?c - cottages)
    :precondition (and
      (works-at ?v ?c)
      (at ?v ?c)
      (not (has-bolt ?v))
      (>= (time-of-day) 7)
      (< (time-of-day) 17))
    :effect (has-bolt ?v))

  (:action sell-bolt
    :parameters (?v - weaver)
    :precondition (and (at ?v market) (has-bolt ?v))
    :effect (and (not (has-bolt ?v)) (increase (cloth) 1) (increase (coins ?v) 2)))

  (:action buy-bread
    :parameters (?v - villager ?grocer - grocer)
    :precondition (and
      (at ?v market)
      (at ?grocer market)
      (not (= ?v ?grocer))
      (>= (bread) 4)
      (>= (coins ?v) 4))
    :effect (and
      (decrease (bread) 4)
      (increase (loaves ?v) 4)
      (decrease (coins ?v) 4)
      (increase (coins ?grocer) 1)))

  (:action tear-coat
    :parameters (?v - villager ?where - place)
    :precondition (and (works-at ?v ?where) (at ?v ?where) (not (asleep ?v)) (not (ragged ?v)))
    :effect (ragged ?v))

  (:action buy-coat
    :parameters (?v - villager ?grocer - grocer)
    :precondition (and
      (at ?v market)
      (at ?grocer market)
      (not (= ?v ?grocer))
      (ragged ?v)
      (>= (cloth) 2)
      (>= (coins ?v) 8))
    :effect (and
      (not (ragged ?v))
      (decrease (cloth) 2)
      (decrease (coins ?v) 8)
      (increase (coins ?grocer) 1)))

  (:action load
    :parameters (?t - trader)
    :precondition (and (at ?t market) (>= (cloth) 24) (< (bolts ?t) 12) (>= (coins ?t) 8))
    :effect (and (decrease (cloth) 4) (increase (bolts ?t) 4) (decrease (coins ?t) 8)))

  (:action unload
    :parameters (?t - trader)
    :precondition (and (at ?t market) (< (cloth) 12) (>= (bolts ?t) 4))
    :effect (and (increase (cloth) 4) (decrease (bolts ?t) 4) (increase (coins ?t) 12)))

  (:action fancy-an-ale
    :parameters (?v - villager)
    :precondition (and
      (>= (time-of-day) 19.5)
      (< (time-of-day) 21.5)
      (not (asleep ?v))
      (not (thirsty ?v)))
    :effect (thirsty ?v))

  (:action drink
    :parameters (?v - villager ?host - innkeeper)
    :precondition (and
      (at ?v inn)
      (at ?host inn)
      (not (= ?v ?host))
      (thirsty ?v)
      (>= (ale) 1)
      (>= (coins ?v) 1))
    :effect (and
      (not (thirsty ?v))
      (decrease (ale) 1)
      (decrease (coins ?v) 1)
      (increase (coins ?host) 1)))

  (:action gossip
    :parameters (?p ?other - person ?where - place)
    :precondition (and
      (meeting-place ?where)
      (at ?p ?where)
      (at ?other ?where)
      (has-news ?p)
      (not (has-news ?other)))
    :effect (has-news ?other)))

; Level 2: everybody walks the streets, from signpost to signpost.
(define (domain kingdom)
  (:requirements :strips :typing :negative-preconditions :equality :numeric-fluents)
  (:types
    villager trader - person
    farmer miller cook - villager
    baker innkeeper - cook
    building corner - place
    field cottages - building)
  (:constants mill bakery market inn gate - building)
  (:predicates
    (night)
    (visiting ?v - person ?b - building)
    (frequents ?v - person ?b - building)
    (home ?v - person ?b - building)
    (mills-for ?m - miller ?v - villager)
    (bakes-for ?b - baker ?v - villager)
    (brews-for ?i - innkeeper ?v - villager)
    (deals-with ?v - trader ?b - baker)
    (newcomer ?v - trader)
    (harnessed ?v - person)
    (asleep ?v - villager)
    (hungry ?v - villager)
    (thirsty ?v - villager)
    (has-sheaf ?v - farmer)
    (has-sack ?v - cook)
    (has-tray ?v - baker)
    (at ?v - person ?p - place)
    (street ?from ?to - place)
    (signpost ?from ?to - place ?b - building))
  (:functions
    (coins ?v - person)
    (crop ?v - farmer)
    (grain ?v - miller)
    (flour ?v - miller)
    (loaves ?v - person)
    (ale ?v - innkeeper)
    (baked))

  (:action set-off
    :parameters (?v - person ?from ?to - building)
    :precondition (and (not (night)) (visiting ?v ?from) (at ?v ?from) (frequents ?v ?to) (not (= ?from ?to))
                       (not (harnessed ?v)))
    :effect (and (not (visiting ?v ?from)) (visiting ?v ?to)))

  (:action go-home
    :parameters (?v - person ?from ?to - building)
    :precondition (and (night) (visiting ?v ?from) (at ?v ?from) (home ?v ?to) (not (= ?from ?to)))
    :effect (and (not (visiting ?v ?from)) (visiting ?v ?to)))

  (:action walk
    :parameters (?v - person ?from ?to - place ?b - building)
    :precondition (and (visiting ?v ?b) (at ?v ?from) (signpost ?from ?to ?b))
    :effect (and (not (at ?v ?from)) (at ?v ?to)))

  (:action reap
    :parameters (?v - farmer ?to - field)
    :precondition (and (not (night)) (visiting ?v ?to) (at ?v ?to) (frequents ?v ?to) (>= (crop ?v) 5)
                       (not (has-sheaf ?v)))
    :effect (and (decrease (crop ?v) 5) (has-sheaf ?v)))

  (:action sell-grain
    :parameters (?v - farmer ?miller - miller)
    :precondition (and (not (night)) (visiting ?v mill) (at ?v mill) (mills-for ?miller ?v) (has-sheaf ?v))
    :effect (and (not (has-sheaf ?v)) (increase (grain ?miller) 1) (decrease (coins ?miller) 1)
                 (increase (coins ?v) 1)))

  (:action grind
    :parameters (?v - miller)
    :precondition (and (not (night)) (visiting ?v mill) (at ?v mill) (>= (grain ?v) 7))
    :effect (and (decrease (grain ?v) 7) (increase (flour ?v) 1)))

  (:action buy-flour
    :parameters (?v - cook ?miller - miller)
    :precondition (and (not (night)) (visiting ?v mill) (at ?v mill) (mills-for ?miller ?v) (not (has-sack ?v))
                       (>= (flour ?miller) 1) (>= (coins ?v) 8))
    :effect (and (has-sack ?v) (decrease (flour ?miller) 1) (decrease (coins ?v) 8) (increase (coins ?miller) 8)))

  (:action bake
    :parameters (?v - baker)
    :precondition (and (not (night)) (visiting ?v bakery) (at ?v bakery) (has-sack ?v) (not (has-tray ?v)))
    :effect (and (not (has-sack ?v)) (has-tray ?v) (increase (baked) 9)))

  (:action stock-stall
    :parameters (?v - baker)
    :precondition (and (not (night)) (visiting ?v market) (at ?v market) (has-tray ?v))
    :effect (and (not (has-tray ?v)) (increase (loaves ?v) 9)))

  (:action brew
    :parameters (?v - innkeeper)
    :precondition (and (not (night)) (visiting ?v inn) (at ?v inn) (has-sack ?v) (< (ale ?v) 16))
    :effect (and (not (has-sack ?v)) (increase (ale ?v) 16)))

  (:action buy-bread
    :parameters (?v - villager ?baker - baker)
    :precondition (and (not (night)) (visiting ?v market) (at ?v market) (bakes-for ?baker ?v) (hungry ?v)
                       (>= (loaves ?baker) 4) (>= (coins ?v) 4))
    :effect (and (not (hungry ?v)) (decrease (loaves ?baker) 4) (decrease (coins ?v) 4)
                 (increase (coins ?baker) 4)))

  (:action drink
    :parameters (?v - villager ?host - innkeeper)
    :precondition (and (not (night)) (visiting ?v inn) (at ?v inn) (brews-for ?host ?v) (thirsty ?v)
                       (>= (ale ?host) 1) (>= (coins ?v) 1))
    :effect (and (not (thirsty ?v)) (decrease (ale ?host) 1) (decrease (coins ?v) 1) (increase (coins ?host) 1)))

  (:action unload
    :parameters (?v - trader ?baker - baker)
    :precondition (and (not (night)) (visiting ?v market) (at ?v market) (deals-with ?v ?baker) (newcomer ?v)
                       (>= (loaves ?v) 6) (>= (coins ?baker) 6))
    :effect (and (decrease (loaves ?v) 6) (increase (loaves ?baker) 6)
                 (decrease (coins ?baker) 6) (increase (coins ?v) 6)))

  (:action load
    :parameters (?v - trader ?baker - baker)
    :precondition (and (not (night)) (visiting ?v market) (at ?v market) (deals-with ?v ?baker) (newcomer ?v)
                       (< (loaves ?v) 6) (>= (loaves ?baker) 6) (>= (coins ?v) 6))
    :effect (and (not (newcomer ?v)) (increase (loaves ?v) 6)
                 (decrease (loaves ?baker) 6) (decrease (coins ?v) 6) (increase (coins ?baker) 6)))

  (:action harness
    :parameters (?v - trader)
    :precondition (and (not (night)) (visiting ?v gate) (at ?v gate) (not (newcomer ?v)) (not (harnessed ?v)))
    :effect (harnessed ?v))

  (:action go-to-bed
    :parameters (?v - villager ?to - building)
    :precondition (and (night) (visiting ?v ?to) (at ?v ?to) (home ?v ?to) (not (asleep ?v)))
    :effect (asleep ?v)))

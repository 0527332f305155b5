; Level 1: errands between buildings, a quarter of an hour each.
(define (domain kingdom)
  (:requirements :strips :typing :negative-preconditions :equality :numeric-fluents)
  (:types
    villager trader - person
    farmer miller cook - villager
    baker innkeeper - cook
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
    (has-tray ?v - baker))
  (:functions
    (coins ?v - person)
    (crop ?v - farmer)
    (grain ?v - miller)
    (flour ?v - miller)
    (loaves ?v - person)
    (ale ?v - innkeeper)
    (baked))

  (:action reap
    :parameters (?v - farmer ?from - building ?to - field)
    :precondition (and (not (night)) (visiting ?v ?from) (frequents ?v ?to) (>= (crop ?v) 5) (not (has-sheaf ?v)))
    :effect (and (not (visiting ?v ?from)) (visiting ?v ?to) (decrease (crop ?v) 5) (has-sheaf ?v)))

  (:action sell-grain
    :parameters (?v - farmer ?miller - miller ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (mills-for ?miller ?v) (has-sheaf ?v))
    :effect (and (not (visiting ?v ?from)) (visiting ?v mill) (not (has-sheaf ?v)) (increase (grain ?miller) 1)
                 (decrease (coins ?miller) 1) (increase (coins ?v) 1)))

  (:action grind
    :parameters (?v - miller ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (>= (grain ?v) 7))
    :effect (and (not (visiting ?v ?from)) (visiting ?v mill) (decrease (grain ?v) 7) (increase (flour ?v) 1)))

  (:action buy-flour
    :parameters (?v - cook ?miller - miller ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (mills-for ?miller ?v) (not (has-sack ?v))
                       (>= (flour ?miller) 1) (>= (coins ?v) 8))
    :effect (and (not (visiting ?v ?from)) (visiting ?v mill) (has-sack ?v) (decrease (flour ?miller) 1)
                 (decrease (coins ?v) 8) (increase (coins ?miller) 8)))

  (:action bake
    :parameters (?v - baker ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (has-sack ?v) (not (has-tray ?v)))
    :effect (and (not (visiting ?v ?from)) (visiting ?v bakery) (not (has-sack ?v)) (has-tray ?v)
                 (increase (baked) 9)))

  (:action stock-stall
    :parameters (?v - baker ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (has-tray ?v))
    :effect (and (not (visiting ?v ?from)) (visiting ?v market) (not (has-tray ?v)) (increase (loaves ?v) 9)))

  (:action brew
    :parameters (?v - innkeeper ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (has-sack ?v) (< (ale ?v) 16))
    :effect (and (not (visiting ?v ?from)) (visiting ?v inn) (not (has-sack ?v)) (increase (ale ?v) 16)))

  (:action buy-bread
    :parameters (?v - villager ?baker - baker ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (bakes-for ?baker ?v) (hungry ?v) (>= (loaves ?baker) 4)
                       (>= (coins ?v) 4))
    :effect (and (not (visiting ?v ?from)) (visiting ?v market) (not (hungry ?v)) (decrease (loaves ?baker) 4)
                 (decrease (coins ?v) 4) (increase (coins ?baker) 4)))

  (:action drink
    :parameters (?v - villager ?host - innkeeper ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (brews-for ?host ?v) (thirsty ?v) (>= (ale ?host) 1)
                       (>= (coins ?v) 1))
    :effect (and (not (visiting ?v ?from)) (visiting ?v inn) (not (thirsty ?v)) (decrease (ale ?host) 1)
                 (decrease (coins ?v) 1) (increase (coins ?host) 1)))

  (:action unload
    :parameters (?v - trader ?baker - baker ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (deals-with ?v ?baker) (newcomer ?v)
                       (>= (loaves ?v) 6) (>= (coins ?baker) 6))
    :effect (and (not (visiting ?v ?from)) (visiting ?v market) (decrease (loaves ?v) 6) (increase (loaves ?baker) 6)
                 (decrease (coins ?baker) 6) (increase (coins ?v) 6)))

  (:action load
    :parameters (?v - trader ?baker - baker ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (deals-with ?v ?baker) (newcomer ?v)
                       (< (loaves ?v) 6) (>= (loaves ?baker) 6) (>= (coins ?v) 6))
    :effect (and (not (visiting ?v ?from)) (visiting ?v market) (not (newcomer ?v)) (increase (loaves ?v) 6)
                 (decrease (loaves ?baker) 6) (decrease (coins ?v) 6) (increase (coins ?baker) 6)))

  (:action harness
    :parameters (?v - trader ?from - building)
    :precondition (and (not (night)) (visiting ?v ?from) (not (newcomer ?v)) (not (harnessed ?v)))
    :effect (and (not (visiting ?v ?from)) (visiting ?v gate) (harnessed ?v)))

  (:action go-to-bed
    :parameters (?v - villager ?from ?to - building)
    :precondition (and (night) (visiting ?v ?from) (home ?v ?to) (not (asleep ?v)))
    :effect (and (not (visiting ?v ?from)) (visiting ?v ?to) (asleep ?v))))

; The errand level, derived from colony.pddl: its moves are joined into whole trips. This file is
; for reading and export. It is not read back, so an edit here changes nothing: edit colony.pddl,
; and renew this level.
(define (domain colony)
  (:requirements :adl :numeric-fluents)
  (:types
    bearer cook - drawer
    farmer woodcutter quarrier porter mason drawer - colonist
    colonist steward - person
    stockpile kitchen - store
    field woodlot quarry yard hut worksite store - area
    tile good person area)
  (:constants grain log stone water - good)
  (:predicates
    (adjacent ?a ?b - tile)
    (part-of ?t - tile ?a - area)
    (well ?t - tile)
    (table ?t - tile)
    (noticeboard ?t - tile)
    (handles ?p - colonist ?g - good)
    (source ?p - colonist ?a - area)
    (target ?p - colonist ?a - area)
    (post ?p - colonist ?t - tile)
    (crier ?p - colonist)
    (bed ?p - colonist ?t - tile)
    (boards-at ?p - colonist ?k - kitchen)
    (haunt ?p - colonist ?a - area)
    (at ?p - person ?t - tile)
    (inside ?p - person ?a - area)
    (asleep ?p - person)
    (carrying ?p - colonist ?g - good)
    (laden ?p - colonist)
    (has-news ?p - person)
    (notice-up))
  (:functions
    (hunger ?p - person) - number
    (stock ?g - good ?s - store) - number
    (meals ?k - kitchen) - number
    (ripe ?f - field) - number
    (timber ?w - woodlot) - number
    (laid ?w - worksite) - number)

  (:action go
    :parameters (?who - person ?from ?to - tile)
    :precondition (and (at ?who ?from) (not (asleep ?who)) (not (= ?from ?to)))
    :effect (and
      (not (at ?who ?from))
      (at ?who ?to)
      (forall (?a - area)
        (and
          (when (and (part-of ?to ?a) (not (part-of ?from ?a))) (inside ?who ?a))
          (when (and (part-of ?from ?a) (not (part-of ?to ?a))) (not (inside ?who ?a)))))))

  (:action reap
    :parameters (?p - farmer ?f - field ?t - tile)
    :precondition (and
      (source ?p ?f)
      (post ?p ?t)
      (part-of ?t ?f)
      (at ?p ?t)
      (not (laden ?p))
      (>= (ripe ?f) 1))
    :effect (and (carrying ?p grain) (laden ?p) (decrease (ripe ?f) 1)))

  (:action fell
    :parameters (?p - woodcutter ?w - woodlot ?t - tile)
    :precondition (and
      (source ?p ?w)
      (post ?p ?t)
      (part-of ?t ?w)
      (at ?p ?t)
      (not (laden ?p))
      (>= (timber ?w) 1))
    :effect (and (carrying ?p log) (laden ?p) (decrease (timber ?w) 1)))

  (:action hew
    :parameters (?p - quarrier ?q - quarry ?t - tile)
    :precondition (and (source ?p ?q) (post ?p ?t) (part-of ?t ?q) (at ?p ?t) (not (laden ?p)))
    :effect (and (carrying ?p stone) (laden ?p)))

  (:action draw-water
    :parameters (?p - drawer ?t - tile)
    :precondition (and (well ?t) (at ?p ?t) (not (laden ?p)))
    :effect (and (carrying ?p water) (laden ?p)))

  (:action put-down
    :parameters (?p - colonist ?g - good ?s - store ?t - tile)
    :precondition (and
      (handles ?p ?g)
      (target ?p ?s)
      (post ?p ?t)
      (part-of ?t ?s)
      (at ?p ?t)
      (carrying ?p ?g)
      (not (= ?g water)))
    :effect (and (not (carrying ?p ?g)) (not (laden ?p)) (increase (stock ?g ?s) 1)))

  (:action pick-up
    :parameters (?p - colonist ?g - good ?s - stockpile ?t - tile)
    :precondition (and
      (handles ?p ?g)
      (source ?p ?s)
      (post ?p ?t)
      (part-of ?t ?s)
      (at ?p ?t)
      (not (laden ?p))
      (>= (stock ?g ?s) 1))
    :effect (and (carrying ?p ?g) (laden ?p) (decrease (stock ?g ?s) 1)))

  (:action irrigate
    :parameters (?p - bearer ?f - field ?t - tile)
    :precondition (and (target ?p ?f) (post ?p ?t) (part-of ?t ?f) (at ?p ?t) (carrying ?p water))
    :effect (and (not (carrying ?p water)) (not (laden ?p)) (increase (ripe ?f) 3)))

  (:action cook-pot
    :parameters (?p - cook ?k - kitchen ?t - tile)
    :precondition (and
      (target ?p ?k)
      (post ?p ?t)
      (part-of ?t ?k)
      (at ?p ?t)
      (carrying ?p water)
      (>= (stock grain ?k) 2)
      (>= (stock log ?k) 1))
    :effect (and
      (not (carrying ?p water))
      (not (laden ?p))
      (decrease (stock grain ?k) 2)
      (decrease (stock log ?k) 1)
      (increase (meals ?k) 2)))

  (:action lay-stone
    :parameters (?p - mason ?w - worksite ?t - tile)
    :precondition (and (target ?p ?w) (post ?p ?t) (part-of ?t ?w) (at ?p ?t) (carrying ?p stone))
    :effect (and (not (carrying ?p stone)) (not (laden ?p)) (increase (laid ?w) 1)))

  (:action eat
    :parameters (?p - person ?k - kitchen ?t - tile)
    :precondition (and (table ?t) (part-of ?t ?k) (at ?p ?t) (>= (meals ?k) 1) (>= (hunger ?p) 3))
    :effect (and (decrease (meals ?k) 1) (assign (hunger ?p) 0)))

  (:action lie-down
    :parameters (?p - colonist ?t - tile)
    :precondition (and (bed ?p ?t) (at ?p ?t) (not (asleep ?p)))
    :effect (asleep ?p))

  (:action get-up
    :parameters (?p - colonist)
    :precondition (asleep ?p)
    :effect (not (asleep ?p)))

  (:action read-notice
    :parameters (?p - person ?t - tile)
    :precondition (and (noticeboard ?t) (at ?p ?t) (notice-up) (not (has-news ?p)))
    :effect (has-news ?p))

  (:action chat
    :parameters (?p ?q - person ?a - area)
    :precondition (and
      (has-news ?p)
      (not (has-news ?q))
      (inside ?p ?a)
      (inside ?q ?a)
      (not (asleep ?p))
      (not (asleep ?q)))
    :effect (has-news ?q)))

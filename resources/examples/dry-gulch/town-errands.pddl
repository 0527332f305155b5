; The errand level, derived from town.pddl: its moves are joined into whole trips. This file is for
; reading and export. It is not read back, so an edit here changes nothing: edit town.pddl, and
; renew this level.
(define (domain dry-gulch)
  (:requirements :adl :numeric-fluents :derived-predicates)
  (:types miner merchant lawman outlaw drifter - npc npc player - person place valuable person)
  (:constants store saloon assay-office jail - place)
  (:predicates
    (path ?a ?b - place)
    (seam ?l - place)
    (locked ?l - place)
    (home ?p - person ?l - place)
    (works-at ?p - person ?l - place)
    (has-key ?p - person ?l - place)
    (at ?p - person ?l - place)
    (asleep ?p - person)
    (jailed ?p - person)
    (free ?p - person)
    (has-pick ?m - miner)
    (lies ?v - valuable ?l - place)
    (holds ?p - person ?v - valuable)
    (suspects ?p - person ?o - outlaw)
    (wanted ?o - outlaw))
  (:functions
    (hunger ?p - person) - number
    (money ?p - person) - number
    (ore ?m - miner) - number
    (food ?p - person) - number
    (stock) - number)

  (:derived (free ?p - person) (and (not (asleep ?p)) (not (jailed ?p))))

  (:action go
    :parameters (?who - person ?from ?to - place)
    :precondition (and (at ?who ?from) (free ?who) (not (= ?from ?to)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action pick-lock
    :parameters (?o - outlaw ?from ?to - place)
    :precondition (and (free ?o) (at ?o ?from) (path ?from ?to) (locked ?to))
    :effect (not (locked ?to)))

  (:action sleep
    :parameters (?p - npc ?l - place)
    :precondition (and (free ?p) (home ?p ?l) (at ?p ?l))
    :effect (asleep ?p))

  (:action wake
    :parameters (?p - npc)
    :precondition (asleep ?p)
    :effect (not (asleep ?p)))

  (:action eat
    :parameters (?p - person)
    :precondition (and (free ?p) (>= (food ?p) 1) (>= (hunger ?p) 4))
    :effect (and (decrease (food ?p) 1) (assign (hunger ?p) 0)))

  (:action take-pick
    :parameters (?m - miner ?l - place)
    :precondition (and (free ?m) (home ?m ?l) (at ?m ?l) (not (has-pick ?m)))
    :effect (has-pick ?m))

  (:action dig
    :parameters (?m - miner ?l - place)
    :precondition (and (free ?m) (at ?m ?l) (works-at ?m ?l) (seam ?l) (has-pick ?m) (< (ore ?m) 6))
    :effect (and (increase (ore ?m) 1) (increase (hunger ?m) 1)))

  (:action sell-ore
    :parameters (?m - miner ?c - merchant)
    :precondition (and
      (free ?m)
      (free ?c)
      (works-at ?c assay-office)
      (at ?m assay-office)
      (at ?c assay-office)
      (>= (ore ?m) 1))
    :effect (and (increase (money ?m) (* 3 (ore ?m))) (assign (ore ?m) 0)))

  (:action buy-food
    :parameters (?p - person ?c - merchant)
    :precondition (and
      (free ?p)
      (free ?c)
      (not (= ?p ?c))
      (works-at ?c store)
      (at ?p store)
      (at ?c store)
      (>= (money ?p) 2)
      (>= (stock) 1)
      (< (food ?p) 3))
    :effect (and
      (increase (food ?p) 1)
      (decrease (stock) 1)
      (decrease (money ?p) 2)
      (increase (money ?c) 2)))

  (:action drink
    :parameters (?p - person ?c - merchant)
    :precondition (and
      (free ?p)
      (free ?c)
      (not (= ?p ?c))
      (works-at ?c saloon)
      (at ?p saloon)
      (at ?c saloon)
      (>= (money ?p) 5))
    :effect (and (decrease (money ?p) 1) (increase (money ?c) 1)))

  (:action pickpocket
    :parameters (?o - outlaw ?v - npc ?l - place)
    :precondition (and (free ?o) (not (= ?o ?v)) (at ?o ?l) (at ?v ?l) (>= (money ?v) 5))
    :effect (and
      (decrease (money ?v) 5)
      (increase (money ?o) 5)
      (forall (?w - person)
        (when (and (at ?w ?l) (free ?w) (not (= ?w ?o)) (not (= ?w ?v))) (suspects ?w ?o)))))

  (:action steal
    :parameters (?o - outlaw ?v - valuable ?l - place)
    :precondition (and (free ?o) (at ?o ?l) (lies ?v ?l) (not (= ?l jail)))
    :effect (and
      (not (lies ?v ?l))
      (holds ?o ?v)
      (forall (?w - person) (when (and (at ?w ?l) (free ?w) (not (= ?w ?o))) (suspects ?w ?o)))))

  (:action gossip
    :parameters (?a ?b - person ?o - outlaw ?l - place)
    :precondition (and
      (free ?a)
      (free ?b)
      (at ?a ?l)
      (at ?b ?l)
      (not (= ?b ?o))
      (suspects ?a ?o)
      (not (suspects ?b ?o)))
    :effect (suspects ?b ?o))

  (:action post-warrant
    :parameters (?s - lawman ?o - outlaw)
    :precondition (and (free ?s) (at ?s jail) (suspects ?s ?o) (not (wanted ?o)) (not (jailed ?o)))
    :effect (wanted ?o))

  (:action arrest
    :parameters (?s - lawman ?o - outlaw ?l - place)
    :precondition (and (free ?s) (wanted ?o) (at ?s ?l) (at ?o ?l))
    :effect (and
      (jailed ?o)
      (not (wanted ?o))
      (not (asleep ?o))
      (not (at ?o ?l))
      (at ?o jail)
      (forall (?w - person) (not (suspects ?w ?o)))
      (forall (?v - valuable) (when (holds ?o ?v) (and (not (holds ?o ?v)) (lies ?v jail)))))))

; An evening at a country house. Guests wander, read, chat and doze, and one of them is after the pearls.
(define (domain manor)
  (:requirements :adl)
  (:types thief - guest guest room jewel)
  (:predicates
    (door ?a ?b - room) (overlooks ?a ?b - room) (shelves ?r - room) (sofa ?r - room)
    (in ?g - guest ?r - room) (dozing ?g - guest) (lies ?j - jewel ?r - room) (has ?t - thief ?j - jewel)
    (amused ?g - guest))

  (:action go
    :parameters (?g - guest ?from ?to - room)
    :precondition (and (in ?g ?from) (door ?from ?to) (not (dozing ?g)))
    :effect (and (not (in ?g ?from)) (in ?g ?to)))

  (:action read
    :parameters (?g - guest ?r - room)
    :precondition (and (in ?g ?r) (shelves ?r) (not (dozing ?g)))
    :effect (amused ?g))

  (:action chat
    :parameters (?g ?other - guest ?r - room)
    :precondition (and (in ?g ?r) (in ?other ?r) (not (= ?g ?other)) (not (dozing ?g)) (not (dozing ?other)))
    :effect (amused ?other))

  (:action doze
    :parameters (?g - guest ?r - room)
    :precondition (and (in ?g ?r) (sofa ?r) (not (dozing ?g)))
    :effect (dozing ?g))

  (:action wake
    :parameters (?g - guest)
    :precondition (dozing ?g)
    :effect (not (dozing ?g)))

  (:action pocket
    :parameters (?t - thief ?j - jewel ?r - room)
    :precondition (and (in ?t ?r) (lies ?j ?r) (not (dozing ?t)))
    :effect (and (not (lies ?j ?r)) (has ?t ?j))))

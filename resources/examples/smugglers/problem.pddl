(define (problem gull-harbour)
  (:domain smugglers)
  (:objects
    greta hugo ines - villager
    otto pia - guard
    silas mara - smuggler
    vera - inspector
    square cottages guardhouse - place)
  (:init
    (street square bakery) (street bakery square)
    (street square shop) (street shop square)
    (street square tavern) (street tavern square)
    (street square cottages) (street cottages square)
    (street square guardhouse) (street guardhouse square)
    (street square dock) (street dock square)
    (street dock tavern) (street tavern dock)
    (street dock cove) (street cove dock)
    (baker greta) (home greta bakery) (at greta bakery)
    (shopkeeper hugo) (home hugo cottages) (at hugo shop)
    (home ines cottages) (at ines dock)
    (on-watch otto) (at otto square) (at pia guardhouse)
    (at silas tavern) (at mara cove) (at vera guardhouse)
    (= (gold greta) 6) (= (gold hugo) 20) (= (gold ines) 4)
    (= (gold otto) 12) (= (gold pia) 12)
    (= (gold silas) 2) (= (gold mara) 2) (= (gold vera) 10)
    (= (loaves) 4))
  (:goal (and (jailed silas) (jailed mara))))

# Model-labelled, and written before any rule. Its misses are never listed, so that it stays fit to test on.
airline:
  options:
    - labels: [Window seat, Aisle seat, Extra legroom, Priority boarding, Add in-flight meal, No in-flight meal, Add travel insurance, No travel insurance, 1 checked bag, 2 checked bags, 3 checked bags, Wi-Fi, Carbon offset, Sports equipment, Flexible fare]
  cases:
    substring: {"a window seat would be great": Window seat, "add the carbon offset too": Carbon offset}
    paraphrase: {"internet on board": Wi-Fi, "let me get on the plane first": Priority boarding, "more space for my legs": Extra legroom}
    goal: {"I'm taking my golf clubs": Sports equipment, "I might have to change my dates": Flexible fare}
    negation: {"forget the insurance": No travel insurance, "I'll pass on the meal": No in-flight meal, "insure the trip": Add travel insurance, "won't be eating on the flight": No in-flight meal}
    quantity: {"two suitcases": 2 checked bags, "only one bag": 1 checked bag, "checking three bags": 3 checked bags}
    typo: {"priorty bording": Priority boarding, "ailse seat": Aisle seat}
    no-match: {"middle seat": null, "4 checked bags": null, "upgrade to business class": null, "bringing my cat": null}
laundry:
  options:
    - labels: [Dry cleaning, Hand wash, Add starch, No starch, Add fabric softener, No fabric softener, Stain removal, On hangers, Folded, Ironing, Wash at 30°C, Wash at 40°C, Wash at 60°C, Button repair, Hypoallergenic detergent]
  cases:
    substring: {"these need dry cleaning": Dry cleaning, "return them folded": Folded}
    paraphrase: {"hang them up": On hangers, "get the wrinkles out": Ironing, "sew the button back on": Button repair}
    goal: {"I spilled red wine on it": Stain removal, "I have sensitive skin": Hypoallergenic detergent}
    negation: {"omit the starch": No starch, "avoid softener": No fabric softener, "starch the collars": Add starch, "zero starch": No starch}
    quantity: {"sixty degrees": Wash at 60°C, "30C wash": Wash at 30°C, "wash it at forty": Wash at 40°C}
    typo: {"stian removal": Stain removal, "ironning": Ironing}
    no-match: {"wash at 90°C": null, "zipper repair": null, "dye it black": null, "no ironing": null}
furniture:
  options:
    - labels: [Oak, Walnut, Add assembly, No assembly, Add cushions, No cushions, 120 cm wide, 160 cm wide, 200 cm wide, Old furniture removal, Stain protection, Weekend delivery, Storage drawers, Velvet upholstery, Interest-free credit]
  cases:
    substring: {"in walnut please": Walnut, "the version with storage drawers": Storage drawers}
    paraphrase: {"take away my old sofa": Old furniture removal, "deliver on Saturday or Sunday": Weekend delivery, "0% finance": Interest-free credit}
    goal: {"the kids spill things all the time": Stain protection, "I need somewhere to keep blankets": Storage drawers}
    negation: {"sans cushions": No cushions, "assembly not wanted": No assembly, "please assemble it for me": Add assembly, "drop the cushions": No cushions}
    quantity: {"160cm": 160 cm wide, "two hundred centimetres wide": 200 cm wide, "the 120 one": 120 cm wide}
    typo: {"velvit upholstry": Velvet upholstery, "weeknd delivery": Weekend delivery}
    no-match: {"pine": null, "leather upholstery": null, "180 cm wide": null, "a matching lamp": null}
pet grooming:
  options:
    - labels: [Nail trim, Teeth brushing, Flea treatment, Add perfume, No perfume, Add blow dry, No blow dry, Ear cleaning, Full haircut, Bandana, 15-minute walk, 30-minute walk, 60-minute walk, Photo updates, Home pickup]
  cases:
    substring: {"he needs ear cleaning as well": Ear cleaning, "a bandana would be cute": Bandana}
    paraphrase: {"clip his claws": Nail trim, "send me pictures": Photo updates, "collect her from my house": Home pickup}
    goal: {"his breath is terrible": Teeth brushing, "she keeps scratching, I saw bugs in her fur": Flea treatment}
    negation: {"fragrance-free": No perfume, "he's scared of the blow dryer": No blow dry, "a spritz of perfume": Add perfume, "please refrain from using perfume": No perfume}
    quantity: {"walk him for an hour": 60-minute walk, "half an hour walk": 30-minute walk, "15 min walk": 15-minute walk}
    typo: {"flee treatment": Flea treatment, "ful haircutt": Full haircut}
    no-match: {"eye cleaning": null, "45-minute walk": null, "overnight boarding": null, "rabies shot": null}
bakery:
  options:
    - {group: Sponge, kind: radio, labels: [Vanilla, Chocolate, Lemon, Red velvet]}
    - {group: Diameter, kind: radio, labels: [6 inch, 8 inch, 10 inch]}
    - {group: Decoration, kind: box, labels: [Sprinkles, Fresh berries (+£3), Chopped nuts, Edible photo], on: [Sprinkles, Chopped nuts]}
    - {group: Extras, kind: counter, labels: [Candles, Cupcakes, Paper plates]}
    - {kind: box, labels: [Egg-free, Gift box]}
  cases:
    substring: {"lemon sponge": Lemon, "top it with fresh berries": Fresh berries (+£3), "10 inch red velvet": [10 inch, Red velvet]}
    paraphrase: {"print a picture on it": Edible photo, "packaged as a present": Gift box}
    goal: {"he has a nut allergy": -Chopped nuts}
    negation: {"lose the sprinkles": -Sprinkles, "without eggs": Egg-free, "keep the nuts": Chopped nuts, "berries rather than sprinkles": [Fresh berries (+£3), -Sprinkles]}
    quantity: {"twenty-one candles": 21 x Candles, "a dozen cupcakes": 12 x Cupcakes, "eight inches": 8 inch}
    typo: {"choclate": Chocolate, "no sprinkels": -Sprinkles}
    no-match: {"carrot sponge": null, "12 inch": null, "sprinkles and marshmallows": null, "dairy-free": null, "8 cm": null}
mobile plan:
  options:
    - {group: Data, kind: radio, labels: [5 GB, 20 GB, 100 GB, Unlimited]}
    - {group: Contract, kind: radio, labels: [12 months, 24 months, 36 months]}
    - {group: SIM, kind: radio, labels: [Physical SIM, eSIM]}
    - {kind: box, labels: [International roaming, Voicemail, Paper bills, Parental controls, Keep my number, Marketing calls], on: [Voicemail, Marketing calls, Paper bills]}
  cases:
    substring: {"unlimited data": Unlimited, "I'd prefer an eSIM": eSIM}
    paraphrase: {"port my existing number": Keep my number, "use it abroad": International roaming, "answerphone": Voicemail}
    goal: {"it's for my child, block adult sites": Parental controls}
    negation: {"switch off voicemail": -Voicemail, "stop the marketing calls": -Marketing calls, "paperless bills": -Paper bills, "not interested in roaming": -International roaming}
    quantity: {"20 gigs": 20 GB, "two-year contract": 24 months, "thirty six months": 36 months}
    typo: {"internatonal roming": International roaming, "parentel controls": Parental controls}
    no-match: {"50 GB": null, "18 months": null, "a new number": null, "100 minutes": null, "device insurance": null}
car service:
  options:
    - labels: [Oil change, Tyre rotation, Brake inspection, Battery replacement, Add car wash, No car wash, Add courtesy car, No courtesy car, Wiper blades, Air conditioning recharge, Wheel alignment, 1 new tyre, 2 new tyres, 4 new tyres, Headlight bulb]
  cases:
    substring: {"it's due an oil change": Oil change, "do a wheel alignment while it's in": Wheel alignment}
    paraphrase: {"check the brakes": Brake inspection, "regas the AC": Air conditioning recharge, "a loaner vehicle": Add courtesy car}
    goal: {"it blows warm air in summer": Air conditioning recharge, "the windscreen streaks when it rains": Wiper blades}
    negation: {"don't bother washing it": No car wash, "courtesy car unnecessary": No courtesy car, "give it a wash": Add car wash, "exclude the car wash": No car wash}
    quantity: {"a pair of new tires": 2 new tyres, "replace all four tyres": 4 new tyres, "one tyre": 1 new tyre}
    typo: {"batery replacment": Battery replacement, "wipper blades": Wiper blades}
    no-match: {"3 new tyres": null, "clutch replacement": null, "tail light bulb": null, "respray the bonnet": null}
summer camp:
  options:
    - {group: Activity, kind: radio, labels: [Horse riding, Canoeing, Pottery, Rock climbing, Drama]}
    - {group: Cabin leader, kind: radio, labels: [Maria Lopez, Mario Lopes, Tom Baker]}
    - {group: Week, kind: radio, labels: [Week 1, Week 2, Week 3]}
    - {kind: box, labels: [Packed lunch, Photo consent, Bus from town, Bedding rental, Swimming lessons], on: [Photo consent, Packed lunch]}
  cases:
    substring: {"she picked pottery": Pottery, "in Tom Baker's cabin": Tom Baker}
    paraphrase: {"theatre": Drama, "hire sheets and a pillow": Bedding rental, "paddling a boat": Canoeing}
    goal: {"she adores ponies": Horse riding, "he can't swim yet": Swimming lessons}
    negation: {"no photos of my son": -Photo consent, "take off the packed lunch": -Packed lunch, "he doesn't need the bus": -Bus from town}
    quantity: {"the second week": Week 2, "week three": Week 3}
    typo: {"canoing": Canoeing, "swiming lesons": Swimming lessons}
    no-match: {"archery": null, "Maria Lopes": null, "week 5": null, "not drama": null, "guitar lessons": null, "pottery if it rains": null}

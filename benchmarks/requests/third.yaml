# Model-labelled. The third set written to break the rules, and then tuned on.
wedding venue:
  options:
    - labels: [Live band, DJ, Open bar, Add fireworks, No fireworks, Add chair covers, No chair covers, 50 guests, 100 guests, 150 guests, Photo booth, Garden ceremony, Valet parking, Cake cutting service, Bridal suite]
  cases:
    substring: {"we've decided on the garden ceremony": Garden ceremony, "a photo booth for the guests would be fun": Photo booth}
    paraphrase: {"musicians playing live": Live band, "free drinks all night": Open bar, "say our vows outdoors": Garden ceremony}
    goal: {"someone to park everyone's cars": Valet parking, "the bride needs a room to get ready in": Bridal suite}
    negation: {"scrap the fireworks": No fireworks, "leave the chairs uncovered": No chair covers, "cover the chairs": Add chair covers, "we'd love a firework display": Add fireworks}
    quantity: {"a hundred and fifty people": 150 guests, "there will be fifty of us": 50 guests, "100 attendees": 100 guests}
    typo: {"valey parking": Valet parking, "brydal suite": Bridal suite}
    no-match: {"75 guests": null, "beach ceremony": null, "a magician": null, "cash bar": null}
laptop:
  options:
    - labels: [Backlit keyboard, Touchscreen, Add antivirus, No antivirus, Add mouse, No mouse, 13-inch display, 15-inch display, 17-inch display, Carrying sleeve, Docking station, Data transfer, Fingerprint reader, Extended battery, Student pricing]
  cases:
    substring: {"get the one with the fingerprint reader": Fingerprint reader, "I need a docking station for my desk": Docking station}
    paraphrase: {"keys that light up": Backlit keyboard, "move my files over": Data transfer, "a protective pouch": Carrying sleeve}
    goal: {"it has to last a long flight unplugged": Extended battery, "I'm at university": Student pricing}
    negation: {"don't install the antivirus": No antivirus, "I won't be using a mouse": No mouse, "protect it from viruses": Add antivirus, "bundle a mouse with it": Add mouse}
    quantity: {"fifteen inch screen": 15-inch display, "the 13\" one": 13-inch display, "seventeen inches": 17-inch display}
    typo: {"touchscren": Touchscreen, "bakclit keybord": Backlit keyboard}
    no-match: {"14-inch display": null, "a webcam": null, "mechanical keyboard": null, "card reader": null}
garden centre:
  options:
    - labels: [Potting compost, Terracotta pot, Add planting, No planting, Add fertiliser, No fertiliser, 1 apple tree, 3 apple trees, 5 apple trees, Watering can, Bird feeder, Slug pellets, Garden hose, Lawn seed, Care instructions]
  cases:
    substring: {"grab me a bag of potting compost": Potting compost, "and don't forget the watering can": Watering can}
    paraphrase: {"a clay planter": Terracotta pot, "grass seed": Lawn seed, "a guide on looking after it": Care instructions}
    goal: {"snails are eating my lettuce": Slug pellets, "I want to attract robins": Bird feeder}
    negation: {"no need to plant it": No planting, "plant it for me": Add planting, "without plant food": No fertiliser, "we never use fertilizer": No fertiliser}
    quantity: {"a single apple tree": 1 apple tree, "three of the apple trees": 3 apple trees, "five trees": 5 apple trees}
    typo: {"teracota pot": Terracotta pot, "gardn hose": Garden hose}
    no-match: {"3 pear trees": null, "a wheelbarrow": null, "plastic pot": null, "bird bath": null}
parcel:
  options:
    - labels: [Add signature on delivery, No signature on delivery, Add tracking, No tracking, Fragile handling, Overnight delivery, Saturday delivery, Up to 2 kg, Up to 5 kg, Up to 10 kg, Leave with neighbour, Customs form, Refrigerated transport, Return label, Cash on delivery]
  cases:
    substring: {"mark it for fragile handling please": Fragile handling, "enclose a return label": Return label}
    paraphrase: {"get it there next day": Overnight delivery, "drop it next door": Leave with neighbour, "keep it chilled": Refrigerated transport}
    goal: {"it's full of glassware": Fragile handling, "it's going overseas": Customs form}
    negation: {"they don't have to sign for it": No signature on delivery, "untracked": No tracking, "I want to track it": Add tracking, "must be signed for": Add signature on delivery}
    quantity: {"five kilos": Up to 5 kg, "up to two kilograms": Up to 2 kg, "10kg": Up to 10 kg}
    typo: {"overnite delivery": Overnight delivery, "custums form": Customs form}
    no-match: {"20 kg": null, "Sunday delivery": null, "gift wrapping": null, "leave in the garage": null}
language school:
  options:
    - labels: [Beginner, Advanced, Private tutor, Evening classes, Add textbook, No textbook, Add exam, No exam, 4-week course, 8-week course, 12-week course, Host family, Online lessons, Airport pickup, Certificate of attendance]
  cases:
    substring: {"put me in the evening classes": Evening classes, "I'd like to stay with a host family": Host family}
    paraphrase: {"study remotely": Online lessons, "my own personal teacher": Private tutor, "proof that I attended": Certificate of attendance}
    goal: {"I've never studied it before": Beginner, "I'm nearly fluent": Advanced}
    negation: {"I won't be sitting the exam": No exam, "I've got the book already": No textbook, "enter me for the exam": Add exam, "supply the course book": Add textbook}
    quantity: {"twelve weeks": 12-week course, "for four weeks only": 4-week course, "the eight week option": 8-week course}
    typo: {"begginer": Beginner, "privte tuter": Private tutor}
    no-match: {"intermediate": null, "6-week course": null, "morning classes": null, "a hotel room": null}
ski resort:
  options:
    - labels: [Ski rental, Snowboard rental, Add helmet, No helmet, Add boots, No boots, Group lesson, Night skiing, 1-day lift pass, 3-day lift pass, 6-day lift pass, Locker, Avalanche insurance, Lunch voucher, Kids' club]
  cases:
    substring: {"we'd be up for night skiing": Night skiing, "include the lunch voucher in the booking": Lunch voucher}
    paraphrase: {"hire a board": Snowboard rental, "a class with other people": Group lesson, "midday meal coupon": Lunch voucher}
    goal: {"somewhere to leave my valuables": Locker, "someone to mind the children": Kids' club}
    negation: {"I never wear a helmet": No helmet, "bringing my own boots": No boots, "head protection please": Add helmet, "boots are not needed": No boots}
    quantity: {"lifts for three days": 3-day lift pass, "just for the day": 1-day lift pass, "six days on the slopes": 6-day lift pass}
    typo: {"snowbord rental": Snowboard rental, "avalanch insurence": Avalanche insurance}
    no-match: {"2-day lift pass": null, "private lesson": null, "goggles": null, "sledge rental": null}

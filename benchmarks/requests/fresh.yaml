# Model-labelled. Written once the rules met their target, to break them, and then tuned on.
moving company:
  options:
    - labels: [Add packing service, No packing service, Add insurance, No insurance, Piano moving, Furniture disassembly, Temporary storage, End-of-tenancy cleaning, 10 boxes, 20 boxes, 40 boxes, Morning slot, Evening slot, Parking permit, Rubbish disposal]
  cases:
    substring: {"we will need a parking permit outside the house": Parking permit, "morning slot works best for us": Morning slot, "also the temporary storage, thank you": Temporary storage, "ideally the evening slot since I work days": Evening slot}
    paraphrase: {"take the wardrobe apart": Furniture disassembly, "get rid of our junk": Rubbish disposal, "haul away the trash": Rubbish disposal, "come first thing in the day": Morning slot, "scrub the old flat": End-of-tenancy cleaning}
    goal: {"our new place isn't ready for a month": Temporary storage, "we own a baby grand": Piano moving, "I'm worried things will get broken": Add insurance}
    negation: {"we'll do the packing ourselves": No packing service, "uninsured is fine": No insurance, "insurance not necessary": No insurance, "pack everything for us": Add packing service, "I'd rather not pay for insurance": No insurance, "nope to packing": No packing service, "ex insurance": No insurance}
    quantity: {"twenty cartons": 20 boxes, "about forty boxes": 40 boxes, "ten should do": 10 boxes}
    typo: {"temprary storge": Temporary storage, "no insurence": No insurance, "pakring permit": Parking permit}
    no-match: {"30 boxes": null, "afternoon slot": null, "move the pool table": null, "bubble wrap": null, "at least 20 boxes": null, "call me when you arrive": null, "carpet cleaning": null}
optician:
  options:
    - labels: [Anti-glare coating, Scratch-resistant coating, Blue light filter, Photochromic lenses, Varifocals, Add case, No case, Add tint, No tint, Titanium frame, Rimless, Cleaning kit, Eye test, 30 contact lenses, 90 contact lenses]
  cases:
    substring: {"I'd go for the titanium frame": Titanium frame, "pop a cleaning kit in the bag": Cleaning kit, "book an eye test for me": Eye test}
    paraphrase: {"non-reflective coating": Anti-glare coating, "progressive lenses": Varifocals, "check my vision": Eye test, "lenses that darken in the sun": Photochromic lenses, "frameless": Rimless}
    goal: {"I stare at screens all day": Blue light filter, "headlights dazzle me at night": Anti-glare coating}
    negation: {"untinted": No tint, "tinted please": Add tint, "don't include a case": No case, "case not included": No case, "with a case": Add case, "leave the tint": null, "less the case": No case}
    quantity: {"ninety contacts": 90 contact lenses, "a box of thirty lenses": 30 contact lenses}
    typo: {"varifocols": Varifocals, "titanum frame": Titanium frame, "anti glair": Anti-glare coating}
    no-match: {"60 contact lenses": null, "plastic frame": null, "hearing test": null, "polarised lenses": null, "anti-fog coating": null, "a neck cord": null, "UV filter": null}
campsite:
  options:
    - labels: [Electric hook-up, Firewood, Lakeside pitch, Shaded pitch, Add linen, No linen, Add campfire, No campfire, Bike hire, Fishing permit, Dog, 2-person tent, 4-person tent, 6-person tent, Late arrival, Near the toilets]
  cases:
    substring: {"some firewood as well please": Firewood, "is it possible to get a shaded pitch?": Shaded pitch, "could we have the fishing permit?": Fishing permit}
    paraphrase: {"power supply for the caravan": Electric hook-up, "rent bicycles": Bike hire, "a spot by the water": Lakeside pitch, "close to the restrooms": Near the toilets, "logs to burn": Firewood}
    goal: {"we won't get there until midnight": Late arrival, "our labrador is coming": Dog, "we want to catch trout": Fishing permit, "keep us out of the sun": Shaded pitch}
    negation: {"no sheets needed": No linen, "linen - no": No linen, "linen: yes": Add linen, "we don't want a fire": No campfire, "absolutely no campfire": No campfire, "not near the toilets": null, "far from the toilets": null}
    quantity: {"a tent for four": 4-person tent, "six man tent": 6-person tent, "tent for a couple": 2-person tent}
    typo: {"fire wood": Firewood, "lakesdie pitch": Lakeside pitch, "electric hookup": Electric hook-up}
    no-match: {"3-person tent": null, "a sunny pitch": null, "kayak hire": null, "cat": null, "early arrival": null, "near the shop": null, "charcoal": null}
photo studio:
  options:
    - labels: [Add retouching, No retouching, Add watermark, No watermark, Framed print, Canvas print, Digital download, Outdoor shoot, Hair and makeup, Drone footage, Rush turnaround, 1-hour session, 2-hour session, 4-hour session, Second photographer, Photo album]
  cases:
    substring: {"hair and makeup for the bride": Hair and makeup, "we want a second photographer there": Second photographer, "get some drone footage of the venue": Drone footage}
    paraphrase: {"aerial video": Drone footage, "shoot it outside": Outdoor shoot, "send me the files online": Digital download, "a book of the pictures": Photo album, "airbrush the photos": Add retouching}
    goal: {"I need them by tomorrow, it's urgent": Rush turnaround, "something to hang in a frame": Framed print}
    negation: {"remove the watermark": No watermark, "unretouched": No retouching, "do not watermark them": No watermark, "watermark them": Add watermark, "no logo on the pictures": No watermark, "leave the photos unedited": No retouching}
    quantity: {"120 minutes": 2-hour session, "just an hour": 1-hour session, "four hrs": 4-hour session}
    typo: {"canvass print": Canvas print, "digitl downlod": Digital download}
    no-match: {"3-hour session": null, "indoor shoot": null, "metal print": null, "two photographers and a videographer": null, "black and white photos": null, "passport photo": null, "an hour and a half": null}
bank account:
  options:
    - {group: Statements, kind: radio, labels: [Paper, Online only]}
    - {group: Overdraft limit, kind: radio, labels: [None, £500, "£1,000", "£2,500"]}
    - {group: Card colour, kind: radio, labels: [Midnight blue, Coral, Black]}
    - {group: Features, kind: box, labels: [Contactless payments, Cheque book, Round-up savings, Low balance alerts, Marketing emails, Joint account], on: [Contactless payments, Marketing emails]}
    - {group: Additional cards, kind: radio, labels: ["0", "1", "2"]}
  cases:
    substring: {"paper statements": Paper, "black card": Black, "I'd like a cheque book sent out": Cheque book, "blue": Midnight blue}
    paraphrase: {"checkbook": Cheque book, "warn me when I'm running out of money": Low balance alerts, "share it with my husband": Joint account, "e-statements": Online only}
    negation: {"no overdraft": None, "switch contactless off": -Contactless payments, "stop emailing me offers": -Marketing emails, "no spam": -Marketing emails, "no additional cards": "0", "keep contactless on": Contactless payments, "no paper": null, "contactless disabled": -Contactless payments}
    quantity: {"a thousand pound overdraft": "£1,000", "overdraft of 2500": "£2,500", "two additional cards": "2", "£500": £500, "one extra card": "1"}
    typo: {"low balence alerts": Low balance alerts, "jiont account": Joint account}
    no-match: {"$500 overdraft": null, "£5,000 overdraft": null, "green card": null, "three additional cards": null, "credit card": null, "business account": null, "under £1,000": null, "more than 2 additional cards": null}
sandwich bar:
  options:
    - {group: Bread, kind: radio, labels: [White, Whole wheat, Sourdough, Wrap]}
    - {group: Onions, kind: radio, labels: [None, Light, Regular, Extra]}
    - {group: Mayo, kind: radio, labels: [None, Light, Regular, Extra]}
    - {group: Remove, kind: box, labels: [Tomato, Lettuce, Coriander]}
    - {group: Add-ons, kind: box, labels: [Avocado +$1.50, Bacon +$2.00, Fried egg +$1.00, Tomato soup +$3.00]}
    - {group: Toasted?, kind: radio, labels: ["Yes", "No"]}
    - {group: Drink, kind: radio, labels: [No drink, Orange juice, Still water, Sparkling water]}
  cases:
    substring: {"on sourdough": Sourdough, "as a wrap": Wrap, "toasted": "Yes", "extra bacon": Bacon +$2.00, "an egg": Fried egg +$1.00, "toasted on whole wheat with avocado": ["Yes", Whole wheat, Avocado +$1.50]}
    paraphrase: {"wholemeal": Whole wheat, "fizzy water": Sparkling water, "OJ": Orange juice, "heat it up": "Yes", "avo": Avocado +$1.50}
    negation: {"no tomatoes": Tomato, "without lettuce": Lettuce, "no cilantro": Coriander, "hold the mayo": None, "easy on the onions": Light, "loads of mayo": Extra, "not toasted": "No", "don't toast it": "No", "nothing to drink": No drink, "light mayonnaise": Light, "no lettuce, tomato or coriander": [Lettuce, Tomato, Coriander]}
    typo: {"avacado": Avocado +$1.50, "no letuce": Lettuce, "sourdogh": Sourdough, "witout tomato": Tomato}
    no-match: {"extra tomato": null, "add lettuce": null, "water": null, "apple juice": null, "rye": null, "extra pickles": null, "no mustard": null, "scrambled egg": null, "turkey bacon": null, "light ice": null, "cut in half": null, "crispy bacon": null}

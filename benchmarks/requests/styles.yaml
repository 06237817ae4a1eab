# Model-labelled. Written after the first rules, to break them, and then tuned on.
pizzeria:
  options:
    - {group: Size, kind: radio, labels: ['Small 10"', 'Medium 12"', 'Large 14"']}
    - {group: Crust, kind: radio, labels: [Thin, Deep pan, Stuffed crust (+$2.00), Gluten free]}
    - {group: Toppings, kind: box, labels: [Mushrooms, Black olives, Red onion, Pineapple, Jalapeños, Anchovies, Extra cheese, Ham], on: [Mushrooms, Red onion, Black olives]}
    - {group: Sides, kind: counter, labels: [Garlic bread, Onion rings, Chicken wings, Diet Coke 330 ml, Lemonade 2 L]}
    - {group: Cutlery, kind: radio, labels: ["Yes", "No"]}
    - {kind: counter, labels: [Quantity]}
  cases:
    terse: {"-mushrooms": -Mushrooms, "+ham": Ham, "NO OLIVES!!!": -Black olives, "lg": Large 14", "thin crust pls": Thin, "w/ pineapple": Pineapple, "x2": 2 x Quantity, "qty 3": 3 x Quantity, "wings x 4": 4 x Chicken wings, "2x garlic bread": 2 x Garlic bread, "jalapenos": Jalapeños, "gf base": Gluten free, "14in": Large 14", "mushrooms off": -Mushrooms}
    chatty: {"could you possibly leave the mushrooms off": -Mushrooms, "my son would love some pineapple on it": Pineapple, "I'm really not a fan of olives": -Black olives, "go ahead and make it two": 2 x Quantity, "we'll need knives and forks": "Yes", "we don't need any cutlery thanks": "No", "load it up with cheese": Extra cheese, "let's do the deep pan": Deep pan, "no mushrooms on the pizza": -Mushrooms, "I'd like a side of onion rings": Onion rings, "two lemonades": 2 x Lemonade 2 L}
    negation: {"mushrooms are gross": -Mushrooms, "olives make me sick": -Black olives, "bin the mushrooms": -Mushrooms, "86 the onion": -Red onion, "I can't stand mushrooms": -Mushrooms, "don't skimp on the ham": Ham, "can't live without anchovies": Anchovies, "don't leave out the olives": Black olives, "neither mushrooms nor olives": [-Mushrooms, -Black olives], "no mushrooms or onions": [-Mushrooms, -Red onion], "hold the mushrooms and olives": [-Mushrooms, -Black olives], "no mushrooms and garlic bread": [-Mushrooms, Garlic bread], "swap the olives for ham": [-Black olives, Ham], "replace mushrooms with pineapple": [-Mushrooms, Pineapple], "stay away from anchovies": -Anchovies, "pineapple? no way": -Pineapple, "who puts pineapple on pizza": -Pineapple, "I detest anchovies": -Anchovies, "pick the olives off": -Black olives, "ham, not pineapple": [Ham, -Pineapple]}
    no-match: {"a coke": null, "green olives": null, "ham on one half": null, "mushrooms on the side": null, "light on the mushrooms": null, "double ham": null, "16 inch": null, "garlic dip": null, "chicken": null, "large lemonade": null, "no cheese": null, "fewer olives": null, "sweetcorn": null, "bbq sauce on the wings": null, "small and large": null, "ham and no ham": null, "2 or 3 garlic breads": null, "a few wings": null, "vegan ham": null, "same as last time": null, "not too thin": null, "pepperoni": null, "cut it into squares": null, "cheesy garlic bread": null}
dispensary:
  options:
    - {group: Medicine, kind: radio, labels: [Prednisone 5 mg, Prednisone 20 mg, Hydroxyzine 25 mg, Metformin 500 mg, Metformin ER 500 mg, Levothyroxine 50 mcg, Vitamin B12, Vitamin D3]}
    - {group: Form, kind: radio, labels: [Tablets, Capsules, Oral liquid]}
    - {group: Frequency, kind: radio, labels: [Once daily, Twice daily, Every 8 hours]}
    - {group: Collection time, kind: radio, labels: ["9:00 AM", "2:30 PM", "9:00 PM"]}
    - {kind: box, labels: [Child-resistant cap, Label in Spanish, Notify me by text, Blister pack], on: [Child-resistant cap]}
  cases:
    terse: {"prednisone 20mg": Prednisone 20 mg, "metformin 0.5 g": Metformin 500 mg, "metformin er 500": Metformin ER 500 mg, "b12": Vitamin B12, "2x daily": Twice daily, "14:30": "2:30 PM", "9pm": "9:00 PM", "levothyroxine 50 micrograms": Levothyroxine 50 mcg, "metfromin 500mg": Metformin 500 mg}
    chatty: {"he takes it twice a day": Twice daily, "send an SMS when it's ready": Notify me by text, "she only reads Spanish": Label in Spanish, "a syrup would be easier": Oral liquid, "I'll collect at 9 in the morning": "9:00 AM", "no childproof cap": -Child-resistant cap, "every eight hours": Every 8 hours}
    no-match: {"prednisolone 5 mg": null, "hydralazine 25 mg": null, "levothyroxine 50 mg": null, "prednisone": null, "prednisone 10 mg": null, "vitamin B6": null, "vitamin D2": null, "every 6 hours": null, "twice weekly": null, "at 9": null, "label in French": null, "notify me by email": null, "the usual dose": null, "methotrexate 500 mg": null, "chewable tablets": null, "2:00 PM": null, "prednisone 2.0 mg": null, "three times daily": null, "half tablets": null}
rail:
  options:
    - labels: [London to Paris, Paris to Brussels, First class, Second class, Quiet coach, Table seat, Forward facing, Power socket, Bicycle space, Add seat reservation, No seat reservation, Senior railcard, Return ticket, E-ticket, Lounge access, "Coach 3, seat 12"]
  cases:
    chatty: {"I need to charge my laptop": Power socket, "taking my bike": Bicycle space, "somewhere silent so I can sleep": Quiet coach, "round trip": Return ticket, "1st class": First class, "facing the direction of travel": Forward facing, "I'm a pensioner": Senior railcard, "send the ticket to my phone": E-ticket, "from London to Paris": London to Paris, "reserve me a seat": Add seat reservation, "seat 12 in coach 3": "Coach 3, seat 12", "a seat with a table": Table seat, "plug for my phone": Power socket}
    negation: {"don't reserve a seat": No seat reservation, "unreserved": No seat reservation, "I can manage without a reservation": No seat reservation}
    no-match: {"Paris to London": null, "coach 12, seat 3": null, "rear facing": null, "one-way ticket": null, "student railcard": null, "paper ticket": null, "window seat": null, "sleeper cabin": null, "London to Amsterdam": null, "not first class": null, "third class": null, "space for a pram": null, "dining car": null, "travelling with a dog": null, "wheelchair space": null}
salon:
  options:
    - labels: [Haircut, Beard trim, Hair colouring, Manicure, Pedicure, Scalp massage, Eyebrow threading, Add conditioner, No conditioner, Add hairspray, No hairspray, Female stylist, Silent appointment, Complimentary coffee, Jon Smith, Sara Cohen]
  cases:
    chatty: {"do my fingernails": Manicure, "dye my hair": Hair colouring, "tidy up my facial hair": Beard trim, "a head rub": Scalp massage, "shape my brows": Eyebrow threading, "I'd rather be seen by a woman": Female stylist, "no small talk please": Silent appointment, "paint my toenails": Pedicure, "a cappuccino while I wait": Complimentary coffee, "hair cut": Haircut, "with Sara": Sara Cohen, "book me with Jon Smith": Jon Smith}
    negation: {"hairspray gives me a headache": No hairspray, "steer clear of conditioner": No conditioner, "easy does it, no spray": No hairspray, "I brought my own conditioner": No conditioner, "conditioner is a must": Add conditioner, "hairspray-free": No hairspray, "conditioner? nah": No conditioner, "go without the hairspray": No hairspray, "no need for conditioner": No conditioner}
    no-match: {"John Smith": null, "Sarah Cohen": null, "male stylist": null, "back massage": null, "leg wax": null, "a cup of tea": null, "eyelash extensions": null, "a perm": null, "no shampoo": null, "facial": null, "hair gel": null, "makeup": null, "no coffee": null, "Jon Smyth": null}
hardware:
  options:
    - labels: [Cordless drill, Safety goggles, Work gloves, Masking tape, 2.5 L white paint, 5 L white paint, Step ladder, Tape measure, Wood screws, Add cutting service, No cutting service, Click and collect, VAT invoice, $25 gift card, $50 gift card, Loyalty points]
  cases:
    chatty: {"eye protection": Safety goggles, "something to protect my hands": Work gloves, "battery powered drill": Cordless drill, "five litres of white": 5 L white paint, "two and a half litres of paint": 2.5 L white paint, "I need to reach the ceiling": Step ladder, "measuring tape": Tape measure, "a tax receipt for my business": VAT invoice, "I'll pick it up in store": Click and collect, "fifty dollar gift card": $50 gift card, "a $25 voucher": $25 gift card, "cut the boards to size": Add cutting service, "use my reward points": Loyalty points, "3 rolls of masking tape": 3 x Masking tape, "a pair of work gloves": Work gloves}
    negation: {"leave them uncut": No cutting service, "I'll cut it myself": No cutting service}
    no-match: {"duct tape": null, "corded drill": null, "5 L blue paint": null, "10 L white paint": null, "a hammer": null, "nails": null, "£50 gift card": null, "gift card": null, "drill bits": null, "ear defenders": null, "paint brush": null, "hard hat": null, "metal screws": null, "home delivery": null, "a saw": null}

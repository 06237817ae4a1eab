# Model-labelled. An answer is a label, a list of labels, or null if nothing fits.
# "-Label" turns a box off, and "2 x Label" asks for a quantity.
hotel:
  options:
    - labels: [King bed, Twin beds, Sea view, Garden view, Add breakfast, No breakfast, Late checkout, Airport transfer, Baby cot, Add daily cleaning, No daily cleaning, 2 nights, 3 nights, 7 nights, Pet-friendly room]
  cases:
    substring: {"we'd love a sea view if possible": Sea view, "late checkout on our last day please": Late checkout}
    paraphrase: {"a room overlooking the ocean": Sea view, "crib for our infant": Baby cot, "pick us up from the airport": Airport transfer}
    goal: {"we are bringing our dog": Pet-friendly room, "we'd like to leave in the afternoon": Late checkout}
    negation: {"skip breakfast": No breakfast, "w/o daily cleaning": No daily cleaning, "breakfast included please": Add breakfast, "housekeeping isn't necessary": No daily cleaning}
    quantity: {"staying three nights": 3 nights, "for a week": 7 nights, "a couple of nights": 2 nights}
    typo: {"airprot transfer": Airport transfer, "kng bed": King bed}
    no-match: {"mountain view": null, "5 nights": null, "early check-in": null, "champagne on arrival": null}
car hire:
  options:
    - labels: [Automatic transmission, Manual transmission, Add GPS navigation, No GPS navigation, Child seat, Additional driver, Snow chains, Roof rack, Add collision cover, No collision cover, Unlimited mileage, 5 seats, 7 seats, 9 seats, Prepaid fuel]
  cases:
    substring: {"throw in snow chains": Snow chains, "must be automatic": Automatic transmission}
    paraphrase: {"stick shift": Manual transmission, "a sat nav": Add GPS navigation, "pay for the petrol up front": Prepaid fuel}
    goal: {"my wife will also be driving": Additional driver, "travelling with a toddler": Child seat}
    negation: {"decline the collision cover": No collision cover, "GPS not required": No GPS navigation, "don't forget the GPS": Add GPS navigation, "I can do without the navigation": No GPS navigation}
    quantity: {"a seven seater": 7 seats, "room for nine": 9 seats, "5-seat car": 5 seats}
    typo: {"unlimted milage": Unlimited mileage, "roof rakc": Roof rack}
    no-match: {"bike rack": null, "8 seats": null, "a convertible": null, "no roof rack": null}
print shop:
  options:
    - labels: [Glossy finish, Matte finish, Double-sided, Single-sided, Black and white, Full colour, Add lamination, No lamination, Spiral binding, Add staples, No staples, 50 copies, 100 copies, 500 copies, Recycled paper, A4, A3]
  cases:
    substring: {"on recycled paper thanks": Recycled paper, "print it A3": A3}
    paraphrase: {"print on both sides": Double-sided, "shiny finish": Glossy finish, "monochrome": Black and white}
    goal: {"we care about the environment": Recycled paper, "it has to survive getting wet": Add lamination}
    negation: {"unlaminated": No lamination, "do not staple": No staples, "staple them": Add staples, "staple-free please": No staples}
    quantity: {"a hundred copies": 100 copies, "five hundred of them": 500 copies, "fifty": 50 copies}
    typo: {"sprial bindng": Spiral binding, "full color": Full colour}
    no-match: {"A5": null, "250 copies": null, "hardcover binding": null, "fold in thirds": null}
gym:
  options:
    - labels: [Personal trainer, Swimming pool access, Yoga classes, Add towel service, No towel service, Add newsletter, No newsletter, 1-month membership, 6-month membership, 12-month membership, Sauna, Nutrition plan, Off-peak hours, Guest pass, Childcare]
  cases:
    substring: {"sign me up for the yoga classes": Yoga classes, "I would like to use the sauna": Sauna}
    paraphrase: {"one-to-one coach": Personal trainer, "diet advice": Nutrition plan, "babysitting": Childcare}
    goal: {"I like doing laps in the water": Swimming pool access, "I want to bring a friend along": Guest pass}
    negation: {"unsubscribe me from the newsletter": No newsletter, "towels: no": No towel service, "towels yes please": Add towel service, "never send me the newsletter": No newsletter}
    quantity: {"join for a year": 12-month membership, "half a year": 6-month membership, "just the one month": 1-month membership}
    typo: {"personel traner": Personal trainer, "nutriton plan": Nutrition plan}
    no-match: {"pilates classes": null, "3-month membership": null, "tennis court": null, "cancel my membership": null}
coffee bar:
  options:
    - {group: Size, kind: radio, labels: [Small, Medium, Large], on: [Medium]}
    - {group: Milk, kind: radio, labels: [Whole, Skimmed, Oat, Soy, None], on: [Whole]}
    - {group: Toppings, kind: box, labels: [Whipped cream, Cinnamon, Cocoa powder, Caramel drizzle +$0.50], on: [Whipped cream, Cocoa powder]}
    - {group: Extras, kind: counter, labels: [Espresso shot, Sugar, Croissant]}
    - {kind: box, labels: [Decaf, Iced]}
  cases:
    substring: {"oat milk": Oat, "make it a large": Large, "large with soy milk": [Large, Soy]}
    paraphrase: {"a big one": Large, "over ice": Iced, "some caramel on top": Caramel drizzle +$0.50}
    goal: {"I can't have caffeine": Decaf}
    negation: {"no whipped cream": -Whipped cream, "minus the cocoa": -Cocoa powder, "no milk": None, "cinnamon instead of cocoa": [Cinnamon, -Cocoa powder]}
    quantity: {"two sugars": 2 x Sugar, "croissant x3": 3 x Croissant, "2 shots of espresso": 2 x Espresso shot}
    typo: {"cinamon": Cinnamon, "skimed milk": Skimmed}
    no-match: {"almond milk": null, "extra large": null, "cinnamon and nutmeg": null, "chocolate croissant": null}
web hosting:
  options:
    - {group: Region, kind: radio, labels: [Frankfurt, Singapore, Virginia, São Paulo]}
    - {group: Memory, kind: radio, labels: [2 GB, 8 GB, 16 GB]}
    - {group: Disk, kind: radio, labels: [80 GB, 500 GB, 2 TB]}
    - {group: Operating system, kind: radio, labels: [Ubuntu 22.04, Ubuntu 24.04, Windows Server]}
    - {kind: box, labels: [Daily backups, SSL certificate, Auto-renew, Priority support, Firewall], on: [Auto-renew, Daily backups]}
  cases:
    substring: {"host it in Singapore": Singapore, "needs a firewall": Firewall}
    paraphrase: {"back it up every day": Daily backups, "https cert": SSL certificate, "premium customer service": Priority support}
    goal: {"block the hackers": Firewall}
    negation: {"turn off auto-renew": -Auto-renew, "disable backups": -Daily backups, "don't renew automatically": -Auto-renew, "do not turn off the backups": Daily backups}
    quantity: {"16gb of RAM": 16 GB, "two terabyte disk": 2 TB, "ubuntu 24.04": Ubuntu 24.04}
    typo: {"sao paulo": São Paulo, "priorty suport": Priority support}
    no-match: {"ubuntu": null, "8 GB disk": null, "host it in Munich": null, "weekly backups": null, "500 MB": null}
florist:
  options:
    - labels: [12 red roses, 24 red roses, 12 white roses, Tulips, Sunflowers, Add vase, No vase, Add lilies, No lilies, Greeting card, Box of chocolates, Teddy bear, Same-day delivery, Anonymous sender, Helium balloon]
  cases:
    substring: {"could you include a teddy bear": Teddy bear, "she loves sunflowers": Sunflowers}
    paraphrase: {"a cuddly toy": Teddy bear, "deliver it today": Same-day delivery, "some truffles": Box of chocolates}
    goal: {"she mustn't know who sent them": Anonymous sender, "I want to write her a birthday message": Greeting card}
    negation: {"she hates lilies": No lilies, "she already has a vase": No vase, "put them in a vase": Add vase, "anything but lilies": No lilies}
    quantity: {"two dozen red roses": 24 red roses, "a dozen white": 12 white roses, "twelve roses, red": 12 red roses}
    typo: {"tulps": Tulips, "helium baloon": Helium balloon}
    no-match: {"24 white roses": null, "orchids": null, "12 yellow roses": null, "next-day delivery": null}
conference:
  options:
    - {group: Meal, kind: radio, labels: [Standard, Vegetarian, Vegan, Halal, Gluten-free]}
    - {group: T-shirt size, kind: radio, labels: [S, M, L, XL]}
    - {group: Workshop, kind: radio, labels: [Dr. Anna Meyer, Dr. Hannah Mayer, Prof. Li Wei]}
    - {kind: box, labels: [Gala dinner, Share my details with sponsors, Printed programme, Sign language interpreter, Visa invitation letter], on: [Share my details with sponsors, Printed programme]}
  cases:
    substring: {"halal meal please": Halal, "workshop with Anna Meyer": Dr. Anna Meyer, "XL shirt": XL}
    paraphrase: {"I'll attend the banquet": Gala dinner, "medium t-shirt": M, "veggie": Vegetarian}
    goal: {"I am deaf": Sign language interpreter, "I need a document for the embassy": Visa invitation letter}
    negation: {"no gluten": Gluten-free, "do not share my details": -Share my details with sponsors, "printed programme is not needed": -Printed programme, "can't make the gala": -Gala dinner}
    typo: {"vegeterian": Vegetarian, "gala diner": Gala dinner}
    no-match: {"kosher meal": null, "workshop with Anna Mayer": null, "XXL shirt": null, "not vegan": null, "vegan or halal": null, "is the gala dinner free?": null}

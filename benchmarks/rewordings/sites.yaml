# Made-up tables, and the macros that are taught on each. A heading is "shown = title".
# A macro's `rule` is what its demonstration does: KIND, then the record and the heading where they are fixed.
baseball:
  title: Batting leaders
  headings: [Player, Team, Pos = Position, G = Games Played, AB = At Bats, R = Runs, H = Hits, HR = Home Runs, RBI = Runs Batted In, SB = Stolen Bases, BB = Walks, SO = Strikeouts, AVG = Batting Average]
  rows:
    - V Guerrero Jr. | TOR | 1B | 161 | 604 | 123 | 188 | 48 | 111 | 4 | 86 | 110 | .311
    - R Devers | BOS | 3B | 156 | 591 | 101 | 165 | 38 | 113 | 5 | 62 | 143 | .279
    - S Perez | KC | C | 160 | 620 | 88 | 169 | 47 | 121 | 1 | 28 | 170 | .273
    - T Turner | LAD | SS | 148 | 595 | 107 | 195 | 28 | 77 | 32 | 41 | 109 | .328
    - J Turner | LAD | 3B | 151 | 533 | 87 | 148 | 27 | 87 | 3 | 61 | 98 | .278
    - J Ramírez | CLE | 3B | 152 | 552 | 111 | 147 | 36 | 103 | 27 | 72 | 87 | .266
    - M Semien | TOR | 2B | 162 | 652 | 115 | 173 | 45 | 102 | 15 | 66 | 146 | .265
    - J Soto | WSH | RF | 150 | 502 | 110 | 157 | 29 | 95 | 9 | 145 | 93 | .313
  macros:
    - {question: "How many {stat} did {player} have?", example: {stat: Hits, player: R Devers}, rule: "value; {player}; {stat}"}
    - {question: "Who had the {most/least} {stat}?", example: {most/least: most, stat: Walks}, rule: "{most/least}; {stat}"}
    - {question: "How many players play for {team}?", example: {team: TOR}, rule: "count; Team; {team}"}
films:
  title: Films
  headings: [Title, Year, Director, Genre, Runtime, Rating, Budget, Box office]
  rows:
    - The Glass Harbour | 2014 | Mira Okafor | Drama | 2h 22m | 8.6 | $45M | $310M
    - Night of the Comet Riders | 1998 | Tomas Lindqvist | Science fiction | 1h 58m | 7.1 | $90M | $1.2B
    - Paper Kites | 2021 | Hana Sato | Comedy | 1h 31m | 6.8 | $8M | $52M
    - Paper Kites 2 | 2023 | Hana Sato | Comedy | 1h 44m | 5.9 | $30M | $41M
    - Most Wanted Man | 2009 | Luc Ferrand | Thriller | 2h 5m | 7.7 | $60M | $205M
    - Amélie's Winter | 2001 | Sofia Marchetti | Romance | 1h 49m | 8.1 | $12M | $174M
    - Before the Flood | 2017 | Daniel Reyes | Drama | 2h 41m | 7.9 | $150M | $640M
  macros:
    - {question: "What is the {attribute} of {film}?", example: {attribute: Genre, film: Most Wanted Man}, rule: "value; {film}; {attribute}"}
    - {question: "Which film has the {highest/lowest} {attribute}?", example: {highest/lowest: highest, attribute: Rating}, rule: "{highest/lowest}; {attribute}"}
countries:
  title: Countries of the world
  headings: [Country, Capital, Continent, Population, Area (km²), GDP, Life expectancy, Currency]
  rows:
    - Austria | Vienna | Europe | 9,104,772 | 83,879 | $516B | 81.2 | Euro
    - Australia | Canberra | Oceania | 26,638,544 | 7,692,024 | $1.7T | 83.3 | Australian dollar
    - South Korea | Seoul | Asia | 51,712,619 | 100,210 | $1.8T | 83.5 | Won
    - Niger | Niamey | Africa | 26,207,977 | 1,267,000 | $17B | 61.6 | CFA franc
    - Papua New Guinea | Port Moresby | Oceania | 10,329,931 | 462,840 | $31B | 65.4 | Kina
    - Brazil | Brasília | South America | 203,080,756 | 8,515,767 | $2.2T | 72.8 | Real
    - Côte d'Ivoire | Yamoussoukro | Africa | 29,389,150 | 322,463 | $79B | 58.6 | West African franc
    - United Kingdom | London | Europe | 67,596,281 | 243,610 | $3.3T | 80.7 | Pound sterling
  macros:
    - {question: "What is the {fact} of {country}?", example: {fact: Capital, country: Brazil}, rule: "value; {country}; {fact}"}
    - {question: "Which country has the {largest/smallest} {fact}?", example: {largest/smallest: largest, fact: GDP}, rule: "{largest/smallest}; {fact}"}
    - {question: "What is the total population of the countries in {continent}?", example: {continent: Africa}, rule: "sum; Continent; {continent}; Population"}
shop:
  title: Laptops
  headings: [Product, Brand, Price, Weight, Battery life, In stock]
  rows:
    - AeroBook 13 | Nimbus | $899.00 | 1.1 kg | 14 h | 23
    - AeroBook 15 Pro | Nimbus | $1,649.00 | 1.8 kg | 11 h | 4
    - Slate Go | Corvid | $429.00 | 890 g | 9 h | 57
    - Titan X7 | Corvid | $2,299.00 | 3.2 kg | 5 h | 2
    - Field Note | Larch | $649.50 | 1.4 kg | 18 h | 31
  macros:
    - {question: "How much does {product} cost?", example: {product: Field Note}, rule: "value; {product}; Price"}
    - {question: "How many {product} are in stock?", example: {product: Slate Go}, rule: "value; {product}; In stock"}
    - {question: "Which laptop has the {highest/lowest} {spec}?", example: {highest/lowest: highest, spec: Battery life}, rule: "{highest/lowest}; {spec}"}
    - {question: "What is the average price of {brand} laptops?", example: {brand: Nimbus}, rule: "average; Brand; {brand}; Price"}
staff:
  title: Staff directory
  headings: [Name, Job title, Department, Office, Phone, Email, Age, Start date, Salary]
  rows:
    - Priya Raman | Accountant | Finance | Leeds | 555-0141 | priya@example.org | 41 | 3 March 2015 | £52,000
    - Tom O'Neill | Designer | Marketing | Dublin | 555-0172 | tom@example.org | 29 | 14 June 2021 | £44,500
    - Chen Wei | Engineer | Research | Cardiff | 555-0113 | chen@example.org | 35 | 9 January 2012 | £71,000
    - Maria Lopez | Controller | Finance | Leeds | 555-0164 | maria@example.org | 58 | 21 October 2018 | £88,000
    - Will Baker | Intern | Research | Bristol | 555-0185 | will@example.org | 22 | 2 May 2022 | £23,000
    - Anna Lopez | Recruiter | People | Glasgow | 555-0126 | anna@example.org | 33 | 28 August 2024 | £39,000
  macros:
    - {question: "What is {person}'s {detail}?", example: {person: Chen Wei, detail: Office}, rule: "value; {person}; {detail}"}
    - {question: "Which employee has the {highest/lowest} {detail}?", example: {highest/lowest: highest, detail: Start date}, rule: "{highest/lowest}; {detail}"}
    - {question: "How many people work in {department}?", example: {department: Finance}, rule: "count; Department; {department}"}
league:
  title: League table
  headings: [Club, Pld, W, D, L, GF, GA, Pts]
  rows:
    - Harbour City | 18 | 12 | 3 | 3 | 34 | 14 | 39
    - Northgate United | 18 | 10 | 5 | 3 | 39 | 16 | 35
    - Millbrook Rovers | 18 | 8 | 6 | 4 | 25 | 18 | 30
    - Ashford | 17 | 6 | 2 | 9 | 21 | 33 | 20
    - Eastvale Athletic | 18 | 3 | 7 | 8 | 18 | 31 | 16
    - Kingsmoor | 18 | 2 | 4 | 12 | 15 | 40 | 10
  macros:
    - {question: "How many {column} does {club} have?", example: {column: Pts, club: Millbrook Rovers}, rule: "value; {club}; {column}"}
    - {question: "Which club has the {most/fewest} {column}?", example: {most/fewest: most, column: GF}, rule: "{most/fewest}; {column}"}
# The sites from here on were made up after tuning, for second.txt.
hoops:
  title: Season averages
  headings: [Name, Team, MIN = Minutes, PTS = Points, REB = Rebounds, AST = Assists, TO = Turnovers, FG% = Field Goal Percentage, 3PM = Three-Pointers Made]
  rows:
    - Nikola Jovanović | Denver | 34.6 | 26.4 | 12.4 | 9.0 | 3.0 | 58.3 | 1.1
    - De'Andre Fox-Hall | Sacramento | 35.9 | 26.6 | 4.6 | 5.6 | 2.6 | 46.5 | 2.9
    - Jalen Green | Houston | 31.7 | 19.6 | 5.2 | 3.5 | 2.3 | 42.3 | 2.5
    - Marcus Young | Atlanta | 36.0 | 25.7 | 2.8 | 10.8 | 4.4 | 43.0 | 3.2
    - Gary Trent II | Houston | 28.1 | 13.7 | 2.6 | 1.7 | 0.6 | 42.6 | 2.4
  macros:
    - {question: "What is the {statistic} for {athlete}?", example: {statistic: Assists, athlete: Jalen Green}, rule: "value; {athlete}; {statistic}"}
    - {question: "Which player has the {most/fewest} {statistic}?", example: {most/fewest: most, statistic: Rebounds}, rule: "{most/fewest}; {statistic}"}
books:
  title: Catalogue
  headings: [Book, Author, Publisher, Published, Pages, ISBN, Copies sold, Language]
  rows:
    - A Map of Small Rooms | Ines Duarte | Heron Press | 1987 | 312 | 978-0-00-000011-1 | 1.2M | Portuguese
    - The Salt Year | Kofi Mensah | Lantern | 2019 | 488 | 978-0-00-000022-2 | 340K | English
    - What We Owe the River | Ines Duarte | Lantern | 2004 | 196 | 978-0-00-000033-3 | 85K | Portuguese
    - North and Then Some | Petra Vogel | Amsel | 2011 | 740 | 978-0-00-000044-4 | 2.6M | German
  macros:
    - {question: "Who wrote {book}?", example: {book: The Salt Year}, rule: "value; {book}; Author"}
    - {question: "When was {book} published?", example: {book: The Salt Year}, rule: "value; {book}; Published"}
    - {question: "How many pages does {book} have?", example: {book: The Salt Year}, rule: "value; {book}; Pages"}
    - {question: "How many books did {author} write?", example: {author: Ines Duarte}, rule: "count; Author; {author}"}
    - {question: "Which book has the {most/fewest} copies sold?", example: {most/fewest: most}, rule: "{most/fewest}; Copies sold"}
peaks:
  title: Mountains
  headings: [Mountain, Elevation (m), Prominence (m), Range, First ascent, Country]
  rows:
    - Mount Kerran | 4,812 | 2,950 | Kerran Alps | 1865 | Valdoria
    - Pic du Loup | 3,404 | 3,100 | Grey Mountains | 1842 | Ostrava
    - St. Brannock's Peak | 2,917 | 640 | Grey Mountains | 1901 | Ostrava
    - Tal Dorje | 7,161 | 1,290 | High Sorn | 1954 | Sornland
  macros:
    - {question: "What's the {property} of {mountain}?", example: {property: Range, mountain: Tal Dorje}, rule: "value; {mountain}; {property}"}
    - {question: "Which mountain has the {greatest/smallest} {property}?", example: {greatest/smallest: greatest, property: Prominence (m)}, rule: "{greatest/smallest}; {property}"}
invoices:
  title: Invoices
  headings: [invoice_no, customer, issue_date, due_date, amount, status]
  rows:
    - INV-1041 | Birch & Sons Ltd | 2024-01-15 | 2024-02-14 | €1.250,00 | Paid
    - INV-1042 | Okada GmbH | 2024-01-29 | 2024-04-28 | €310,50 | Overdue
    - INV-1043 | Birch & Sons Ltd | 2024-02-03 | 2024-03-04 | €4.980,00 | Open
    - INV-1044 | Tidewater | 2024-03-11 | 2024-04-10 | €96,20 | Open
  macros:
    - {question: "What is the {field} of invoice {number}?", example: {field: status, number: INV-1042}, rule: "value; {number}; {field}"}
    - {question: "What is the total amount for {client}?", example: {client: Birch & Sons Ltd}, rule: "sum; customer; {client}; amount"}
    - {question: "Which invoice has the {highest/lowest} {field}?", example: {highest/lowest: highest, field: amount}, rule: "{highest/lowest}; {field}"}
foods:
  title: Nutrition
  headings: [Food, Calories, Protein (g), Fat (g), Sugar (g), Fibre (g), Sodium (mg), Vitamin C (mg)]
  rows:
    - Apple | 52 | 0.3 | 0.2 | 10.4 | 2.4 | 1 | 4.6
    - Apple pie | 237 | 1.9 | 11.0 | 15.7 | 1.6 | 201 | 3.2
    - Brown rice | 111 | 2.6 | 0.9 | 0.4 | 1.8 | 5 | 0.0
    - Cheddar cheese | 403 | 24.9 | 33.1 | 0.5 | 0.0 | 621 | 0.1
    - Broccoli | 34 | 2.8 | 0.4 | 1.7 | 2.6 | 33 | 89.2
  macros:
    - {question: "How much {nutrient} is in {food}?", example: {nutrient: Fat (g), food: Broccoli}, rule: "value; {food}; {nutrient}"}
    - {question: "Which food has the {most/least} {nutrient}?", example: {most/least: most, nutrient: Sugar (g)}, rule: "{most/least}; {nutrient}"}
# These for third.txt.
cars:
  title: Used cars
  headings: [Model, Make, Year, Mileage, Fuel, Horsepower, Top speed, Price, Seats]
  rows:
    - Vento GT | Aurel | 2018 | 48,200 mi | Petrol | 245 | 155 mph | £17,450 | 4
    - Civita | Moreno | 2021 | 12,900 mi | Hybrid | 122 | 112 mph | £19,990 | 5
    - Ranger X | Halden | 2015 | 101,300 mi | Diesel | 190 | 118 mph | £9,250 | 7
    - Spark e | Moreno | 2023 | 3,150 mi | Electric | 150 | 99 mph | £24,300 | 2
  macros:
    - {question: "Tell me the {spec} of the {car}", example: {spec: Fuel, car: Civita}, rule: "value; {car}; {spec}"}
    - {question: "What car has the {highest/lowest} {spec}?", example: {highest/lowest: highest, spec: Horsepower}, rule: "{highest/lowest}; {spec}"}
    - {question: "How many cars by {make} are listed?", example: {make: Moreno}, rule: "count; Make; {make}"}
colleges:
  title: Universities
  headings: [University, City, Founded, Students, Tuition, Acceptance rate, Endowment, Mascot]
  rows:
    - Larchmont University | Dayton | 1851 | 24,100 | $41,200 | 18% | $2.4B | Owl
    - Ridge Institute of Technology | Boise | 1923 | 6,750 | $55,900 | 9% | $870M | Beaver
    - University of Calloway | Tulsa | 1790 | 38,400 | $12,300 | 64% | $1.1B | Bison
    - St. Aldric College | Salem | 1966 | 1,980 | $33,000 | 71% | $95M | Fox
  macros:
    - {question: "What is {school}'s {fact}?", example: {school: Larchmont University, fact: Mascot}, rule: "value; {school}; {fact}"}
    - {question: "Which university has the {largest/smallest} {fact}?", example: {largest/smallest: largest, fact: Endowment}, rule: "{largest/smallest}; {fact}"}
repos:
  title: Repositories
  headings: [Repository, Language, Stars, Forks, Open issues, License, Last updated, Maintainer]
  rows:
    - fastgrid | Rust | 12.4k | 830 | 41 | MIT | 2024-05-02 | Ola Nyberg
    - tiny-orm | Python | 3.1k | 1,204 | 187 | Apache-2.0 | 2023-11-19 | Sam Adeyemi
    - plotwise | JavaScript | 940 | 77 | 9 | BSD | 2024-08-30 | Yuki Mori
    - mailroom | Go | 7.8k | 412 | 63 | GPL | 2021-02-07 | Ola Nyberg
  macros:
    - {question: "Show the {field} for {repo}", example: {field: Language, repo: fastgrid}, rule: "value; {repo}; {field}"}
    - {question: "Which repository has the {most/fewest} {field}?", example: {most/fewest: most, field: Forks}, rule: "{most/fewest}; {field}"}
hotels:
  title: Hotels
  headings: [Hotel, Neighbourhood, Price per night, Guest rating, Rooms, Distance to centre, Check-in]
  rows:
    - The Old Mill | Riverside | €140 | 8.9 | 32 | 1.2 km | 3 pm
    - Grand Meridian | Centre | €310 | 9.3 | 410 | 150 m | 2 pm
    - Casa Lúcia | Harbour | €85 | 8.1 | 11 | 2.6 km | 4 pm
    - Parkview Inn | Northside | €99 | 7.4 | 76 | 4.0 km | 1 pm
  macros:
    - {question: "What's the {detail} at {hotel}?", example: {detail: Rooms, hotel: Parkview Inn}, rule: "value; {hotel}; {detail}"}
    - {question: "Which is the {priciest/cheapest} hotel?", example: {priciest/cheapest: priciest}, rule: "{priciest/cheapest}; Price per night"}
    - {question: "Which hotel has the {highest/lowest} {detail}?", example: {highest/lowest: lowest, detail: Guest rating}, rule: "{highest/lowest}; {detail}"}
# These for fourth.txt.
firms:
  title: Companies
  headings: [Company, Sector, CEO, Headquarters, Employees, Revenue, Market cap, Founded]
  rows:
    - Norvane Inc. | Energy | Dana Whitlock | Houston | 61,000 | $84.2B | $190B | 1911
    - Brightloom | Software | Ravi Menon | Austin | 4,300 | $1.9B | $22B | 2009
    - Kessler & Roth | Retail | Ute Kessler | Hamburg | 148,000 | $51B | $17.5B | 1948
    - Aquila Air | Transport | Paolo Conti | Milan | 12,750 | $760M | $1.1B | 1987
  macros:
    - {question: "What is the {field} of {company}?", example: {field: Sector, company: Brightloom}, rule: "value; {company}; {field}"}
    - {question: "Which company has the {most/least} {field}?", example: {most/least: most, field: Employees}, rule: "{most/least}; {field}"}
planets:
  title: Planets
  headings: [Planet, Diameter (km), Mass (Earths), Moons, Distance from Sun (AU), Day length (h), Mean temperature (°C)]
  rows:
    - Venus | 12,104 | 0.815 | 0 | 0.72 | 2802.0 | 464
    - Mars | 6,792 | 0.107 | 2 | 1.52 | 24.7 | -65
    - Jupiter | 142,984 | 317.8 | 95 | 5.20 | 9.9 | -110
    - Saturn | 120,536 | 95.2 | 146 | 9.57 | 10.7 | -140
    - Neptune | 49,528 | 17.1 | 16 | 30.18 | 16.1 | -200
  macros:
    - {question: "What is the {property} of {planet}?", example: {property: Moons, planet: Jupiter}, rule: "value; {planet}; {property}"}
    - {question: "Which planet has the {highest/lowest} {property}?", example: {highest/lowest: highest, property: Moons}, rule: "{highest/lowest}; {property}"}
medals:
  title: Medal table
  headings: [Nation, Gold, Silver, Bronze, Total]
  rows:
    - Kenya (KEN) | 9 | 4 | 3 | 16
    - New Zealand (NZL) | 7 | 8 | 6 | 21
    - Jamaica (JAM) | 4 | 9 | 2 | 15
    - Norway (NOR) | 2 | 1 | 7 | 10
  macros:
    - {question: "How many {medal} medals did {nation} win?", example: {medal: Silver, nation: Kenya (KEN)}, rule: "value; {nation}; {medal}"}
    - {question: "Which nation won the {most/fewest} {medal} medals?", example: {most/fewest: most, medal: Bronze}, rule: "{most/fewest}; {medal}"}
recipes:
  title: Recipes
  headings: [Recipe, Cuisine, Prep time, Cook time, Servings, Difficulty, Reviews]
  rows:
    - Lemon Risotto | Italian | 10 min | 35 min | 4 | Medium | 212
    - Mac and Cheese | American | 5 min | 25 min | 6 | Easy | 1,480
    - Beef Rendang | Indonesian | 40 min | 3 h 10 min | 8 | Hard | 96
    - Pasta alla Norma | Italian | 15 min | 30 min | 2 | Easy | 341
  macros:
    - {question: "What's the {detail} for {recipe}?", example: {detail: Cuisine, recipe: Beef Rendang}, rule: "value; {recipe}; {detail}"}
    - {question: "Which recipe has the {longest/shortest} {detail}?", example: {longest/shortest: longest, detail: Cook time}, rule: "{longest/shortest}; {detail}"}
    - {question: "How many {cuisine} recipes are there?", example: {cuisine: Italian}, rule: "count; Cuisine; {cuisine}"}

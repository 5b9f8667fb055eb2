"""The words of the rule-made texts with pronouns."""


def listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]


MEN = (
    "Adam Ahmed Alan Albert Andrew Anthony Arthur Ben Bob Brian Bruno Carl Carlos Charles "
    "Daniel David Dennis Diego Edward Eric Felix Frank Fred Gary George Greg Hans Harry Hassan "
    "Henry Hiroshi Hugo Ian Ivan Jack Jacob James Jason Jeff Jim Joe Jorge Joseph Juan Keith "
    "Ken Kevin Larry Leo Liam Louis Luke Marco Mark Martin Matthew Michael Mike Nathan Nick "
    "Oliver Omar Oscar Pablo Patrick Paul Pedro Peter Philip Pierre Ralph Richard Robert Roger "
    "Ryan Samuel Scott Sean Simon Stephen Steve Ted Thomas Tim Tom Tony Victor Vladimir Walter "
    "William Bill Max John Ali Raj Noah Ethan"
).split()
WOMEN = (
    "Abigail Aisha Alice Amanda Amy Ana Angela Ann Anna Barbara Beth Betty Carla Carol "
    "Catherine Chloe Claire Clara Diana Donna Dorothy Elena Elizabeth Ella Ellen Emily Emma Eva "
    "Fatima Fiona Grace Hannah Helen Ingrid Irene Isabel Jane Janet Jennifer Jessica Jill Joan "
    "Julia Julie Karen Kate Laura Leila Lily Linda Lisa Lucy Margaret Maria Marie Martha Mary "
    "Maya Megan Melanie Mia Michelle Monica Nancy Naomi Natalie Nina Nora Olga Olivia Paula "
    "Priya Rachel Rebecca Rita Rosa Ruth Sally Sandra Sara Sarah Sofia Sophie Sue Susan Teresa "
    "Tina Vera Victoria Wendy Yuki Zoe"
).split()
SURNAMES = (
    "Adams Baker Becker Brown Chen Clark Costa Davis Evans Fischer Garcia Hughes Ivanov Jones "
    "Khan Kowalski Lopez Meyer Miller Moreau Murphy Nakamura Novak Okafor Olsen Patel Reed "
    "Rossi Silva Smith Taylor Walker Wang Weber Wilson Wright"
).split()
MALE_NOUNS = "man boy king father husband waiter prince gentleman monk policeman uncle".split()
FEMALE_NOUNS = "woman girl queen mother wife waitress princess lady nun actress aunt".split()
PERSONS = (
    "teacher doctor nurse driver pilot lawyer judge student manager engineer singer writer chef "
    "baker soldier officer guard clerk customer patient tourist visitor neighbor friend "
    "stranger passenger player coach scientist reporter director president senator governor "
    "owner tenant thief suspect witness painter sailor miner dentist professor leader guest "
    "child farmer worker minister mayor secretary captain editor mechanic voter"
).split()
ANIMALS = (
    "dog cat horse bird cow goat rabbit fox mouse duck pig lion bear puppy monkey snake".split()
)
GROUPS = (
    "company firm bank government committee council court team school union army museum factory "
    "agency ministry party hospital airline university"
).split()
NAMED_GROUPS = listed(
    "France, Germany, Brazil, Japan, India, Canada, Egypt, Kenya, Peru, Norway, Spain, China, "
    "Russia, Mexico, Poland, Turkey, Italy, Sweden, Google, Toyota, Siemens, Microsoft, Boeing, "
    "NATO, Congress"
)
PLACES = listed(
    "in Paris, in London, in Cairo, in Tokyo, in Lima, in Rome, in Berlin, in Texas, in Asia, "
    "in Africa, in Chicago, in Madrid, in the park, in the kitchen, at the market, at the "
    "station, in the garden, near the river, in the city, at the office, on the street, in the "
    "village"
)
TIMES = listed(
    "yesterday, on Monday, last week, in June, in 2015, last year, this morning, at noon"
)

# For each kind of thing: its nouns, what a person does to it, and what is said of it.
THINGS = [
    tuple(map(listed, kind))
    for kind in [
        (
            "letter, report, novel, note, poem, article, contract, message, essay, story, book, "
            "list",
            "wrote, read, signed, printed, copied, translated, lost, found, sent, published",
            "was very long, contained several errors, was written in French, seemed important",
        ),
        (
            "cake, pie, apple, sandwich, pizza, cookie, salad, egg, orange, pear, steak",
            "ate, bought, made, cut, tasted, ordered, served, dropped, shared",
            "was delicious, tasted sweet, smelled good, was still warm, had gone bad",
        ),
        (
            "car, truck, bicycle, boat, van, bus, tractor, motorcycle",
            "bought, sold, repaired, washed, rented, parked, stole, borrowed, painted",
            "broke down, was very fast, needed fuel, was red, would not start, was expensive",
        ),
        (
            "phone, laptop, camera, radio, clock, watch, printer, lamp, machine, computer, oven",
            "bought, fixed, dropped, used, returned, tested, lost, ordered, cleaned",
            "stopped working, was broken, was brand new, made a strange noise, works well",
        ),
        (
            "box, bag, bottle, jar, parcel, suitcase, door, window, drawer, envelope, wallet",
            "opened, closed, found, checked, touched, broke, noticed, examined",
            "was empty, was heavy, was locked, looked old, was dirty, fell apart",
        ),
        (
            "house, cabin, bridge, tower, shop, barn, hotel, wall, church, road",
            "built, designed, visited, photographed, bought, sold, inspected, painted",
            "collapsed, was very old, burned down, was badly damaged, looks beautiful",
        ),
        (
            "plan, proposal, offer, law, idea, bill, rule, deal, budget, request, theory",
            "proposed, rejected, accepted, supported, criticized, explained, studied, changed",
            "was unpopular, failed, made no sense, was approved, took effect, was too costly",
        ),
        (
            "coat, hat, ring, dress, shirt, necklace, scarf, key, ball, vase, picture, ticket",
            "bought, lost, found, sold, hid, wanted, kept, picked up, wrapped",
            "was blue, cost ten dollars, was a gift, was too small, disappeared, was cheap",
        ),
    ]
]
MISHAPS = listed(
    "storm, fire, flood, earthquake, explosion, hurricane, riot, strike, epidemic, blast"
)
BEFALLING = listed("began, occurred, started, struck, broke out, happened, was reported")
HARMING = listed(
    "destroyed many homes, lasted three days, injured five people, caused heavy damage, spread "
    "quickly, left hundreds homeless, closed the airport, ended at midnight"
)
ACTING = listed(
    "smiled, left, laughed, arrived, waited, fell asleep, went home, came back, stood up, "
    "apologized, was tired, was happy, looked worried, felt sick, was late, said nothing, began "
    "to cry, retired, ran away, lives alone, works hard, was arrested, was promoted, refused to "
    "answer, agreed, asked for help, had no money, is very kind, wanted more time, quit, got "
    "married, was hungry"
)
OF_ANIMALS = listed("ran away, was hungry, fell asleep, was very small, jumped, escaped, was sick")
OF_GROUPS = listed(
    "announced new rules, raised prices, denied the charges, issued a statement, lost money, "
    "hired more staff, rejected the claim, plans to expand, has large debts, declined to "
    "comment"
)
TO_PERSONS = listed(
    "met, called, thanked, helped, visited, saw, invited, praised, followed, greeted, hired, "
    "warned, blamed, hugged, paid, trusted, interviewed, spoke to, waited for, looked at, wrote "
    "to, admired"
)
TO_ANIMALS = listed("fed, saw, chased, adopted, caught, washed, found, bought, photographed, heard")
TO_ONESELF = listed("hurt, blamed, introduced, defended, washed, taught, praised, cut, talked to")
BELONGINGS = listed(
    "keys, job, name, house, friends, plans, money, car, work, family, bag, opinion"
)
TO_BELONGINGS = listed("lost, changed, forgot, mentioned, described, kept, talked about, loves")
SAYING = listed("said, thought, knew, admitted, claimed, hoped, explained, believes, says, feared")
EMPTY = listed(
    "it was raining, it was late, it is snowing, it was getting dark, it was cold outside, it "
    "is hard to say why, it seems that nobody cares, it was time to go, it was five o'clock, it "
    "is important to be careful, it turned out that the rumor was false, it rained all day, it "
    "is unclear what happened, it was too early to tell, it is likely that prices will rise"
)

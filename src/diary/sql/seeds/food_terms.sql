-- Foods that the gate knows by name, so that leaving one out blocks the log. An underscore stands for a space.
delete from food_terms;
insert into food_terms (name_key)
select distinct name_key(term) from regexp_split_to_table('
  apple apricot avocado banana berry blackberry blackcurrant blueberry cantaloupe cherry clementine coconut cranberry currant date fig
  fruit grape grapefruit guava honeydew kiwi lemon lime lychee mandarin mango melon nectarine olive orange papaya peach pear
  persimmon pineapple plantain plum pomegranate prune raisin raspberry rhubarb satsuma strawberry sultana tangerine watermelon applesauce
  artichoke arugula asparagus aubergine bean beet beetroot bok_choy broccoli cabbage carrot cauliflower celery chard chickpea coleslaw
  corn courgette cucumber edamame eggplant fennel garlic gherkin kale kimchi leek lentil lettuce mushroom okra onion parsnip pea
  pepper pickle potato pumpkin radish salad sauerkraut seaweed slaw spinach sprout squash swede sweetcorn tomato turnip veg
  vegetable veggie watercress yam zucchini mash fries chips crisps hash_brown
  bacon beef bologna bratwurst brisket burger cheeseburger chicken chorizo drumstick duck frankfurter gammon ham hamburger hot_dog hotdog
  jerky kebab lamb liver meat meatball meatloaf mince nugget pastrami pepperoni pork prosciutto rib ribeye salami sausage sirloin
  steak turkey veal venison wing anchovy calamari catfish clam cod crab fish haddock halibut herring lobster mackerel mussel
  oyster prawn salmon sardine sashimi scallop seafood shrimp squid sushi tilapia trout tuna egg omelet omelette frittata quiche
  tofu tempeh seitan falafel hummus houmous
  milk butter buttermilk cream creamer cheese brie camembert cheddar feta gouda halloumi mozzarella parmesan provolone ricotta
  yogurt yoghurt kefir skyr quark custard ghee margarine whey casein protein_powder protein_bar
  bagel baguette biscuit bread brioche bun chapati ciabatta cornbread cracker crispbread croissant crouton crumpet flatbread focaccia
  muffin naan pita pitta pretzel roll roti scone sourdough toast tortilla waffle pancake crepe wrap
  barley bran bulgur cereal cornflakes couscous flour gnocchi granola grits lasagna lasagne macaroni muesli noodle oat oatmeal
  pasta penne polenta porridge quinoa ramen ravioli rice risotto spaghetti tortellini weetabix cheerios stuffing
  almond cashew chestnut chia flaxseed hazelnut macadamia nut peanut pecan pistachio seed walnut tahini nutella
  oil lard mayo mayonnaise ketchup mustard dressing vinaigrette ranch gravy sauce salsa guacamole guac pesto relish chutney dip aioli
  vinegar honey jam jelly marmalade marmite syrup sugar icing frosting
  brownie cake candy caramel cheesecake chocolate cookie crumble cupcake donut doughnut flapjack fudge gelato lolly marshmallow mousse
  oreo pastry pie popcorn popsicle pudding shortbread sorbet sundae tart tiramisu toffee trifle snickers kitkat twix doritos pringles
  biryani broth burrito casserole chili chilli chowder curry dal dhal dumpling enchilada fajita gyoza korma nacho pad_thai paella panini
  pasty pho pizza quesadilla samosa sandwich schnitzel shawarma soup stew stir_fry taco tamale toastie big_mac
  ale americano beer bourbon brandy cappuccino champagne cider cocktail cocoa coffee coke cola espresso flat_white gatorade gin juice
  kombucha lager latte lemonade liqueur margarita martini milkshake mocha mojito oj pepsi prosecco red_bull rum shake smoothie soda
  sprite stout tea tequila tonic vodka whiskey whisky wine
  apfel banane bier brot brotchen ei eier fisch fleisch gemuse hahnchen joghurt kaffee kartoffel kartoffeln kase kuchen milch nudeln
  pommes reis saft sahne salat schinken schokolade suppe wein wurst zucker
  beurre biere boeuf frites fromage huile jambon lait oeuf poisson pomme poulet riz salade soupe sucre vin yaourt
  aceite arroz azucar carne cerveza ensalada frijoles huevo jamon leche mantequilla manzana patata pescado platano pollo queso sopa vino
  хлеб рис молоко сыр курица яйцо масло ご飯 味噌汁 餃子 ラーメン パン ビール 牛乳 寿司 米饭 面条 饺子 鸡蛋 牛奶 面包 豆腐 啤酒 김치', '\s+') term
where term <> '';

-- On each line the first word can stand for any of the others, and they for it.
delete from food_kin;
insert into food_kin (stem, kin)
select distinct pair.*
from regexp_split_to_table('
  bread toast sourdough baguette ciabatta roll bun wheat rye loaf sandwich
  cheese cheddar mozzarella parmesan feta brie camembert gouda halloumi provolone ricotta paneer
  pasta spaghetti penne macaroni fusilli linguine tagliatelle rigatoni noodle
  noodle ramen udon soba
  oat oatmeal porridge
  oatmeal porridge
  beef steak sirloin ribeye brisket mince burger hamburger
  steak sirloin ribeye tuna salmon gammon
  burger hamburger cheeseburger
  pork bacon ham gammon sausage rib
  chicken drumstick wing nugget
  meat beef pork lamb chicken turkey ham
  fish salmon tuna cod haddock tilapia trout mackerel halibut catfish sardine
  egg omelet omelette
  omelet omelette
  potato fries chips crisps mash
  chips fries crisps
  coffee espresso latte cappuccino americano mocha
  cola coke pepsi soda
  soda coke pepsi sprite lemonade
  beer lager ale stout
  wine prosecco champagne
  whiskey whisky bourbon
  yogurt yoghurt skyr
  mayonnaise mayo
  guacamole guac
  hummus houmous
  shrimp prawn
  zucchini courgette
  eggplant aubergine
  arugula rocket
  beet beetroot
  corn sweetcorn
  doughnut donut
  lasagna lasagne
  pita pitta
  chili chilli pepper
  jam jelly preserves
  cookie biscuit oreo
  candy chocolate sweets snickers twix kitkat
  cereal cornflakes cheerios weetabix granola muesli
  nut almond cashew walnut pecan pistachio hazelnut macadamia peanut
  seed chia flaxseed
  vegetable veg veggie
  salad lettuce
  coleslaw slaw
  dressing ranch vinaigrette
  sauce ketchup pesto salsa gravy
  ketchup tomato
  bean chickpea edamame
  shake milkshake smoothie whey
  protein whey casein
  oj orange juice
  wrap tortilla
  orange mandarin clementine satsuma tangerine
  melon cantaloupe honeydew
  apple apfel pomme manzana
  banana banane platano
  beer bier biere cerveza
  bread brot brotchen
  egg ei eier oeuf huevo
  fish fisch poisson pescado
  meat fleisch carne
  beef boeuf carne
  vegetable gemuse
  chicken hahnchen poulet pollo
  yogurt joghurt yaourt
  coffee kaffee
  potato kartoffel kartoffeln patata pomme
  fries pommes frites
  cheese kase fromage queso
  cake kuchen
  milk milch lait leche
  pasta nudeln
  rice reis riz arroz
  juice saft
  cream sahne
  salad salat salade ensalada
  ham schinken jambon jamon
  chocolate schokolade
  soup suppe soupe sopa
  wine wein vin vino
  sausage wurst
  sugar zucker sucre azucar
  butter beurre mantequilla
  oil huile aceite
  fried frito
  bean frijoles', '\n') line,
  stems_of(line) stems, unnest(stems[2:]) other, lateral (values (stems[1], other), (other, stems[1])) pair;

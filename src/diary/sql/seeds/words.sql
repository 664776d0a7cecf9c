-- The gate's grammar words, in English, German, French, Spanish, Chinese, Japanese and Korean. A word has one
-- role; where languages collide, the first listing wins. An underscore stands for a space.
delete from words;

with lists (role, value, meaning, list) as (values
  ('word', null::numeric, null::text, 'greens sweets chips shorts'),

  ('connective', null, 'and', 'and und et y'),
  ('connective', null, 'with', 'with w mit avec con containing including using from : ('),
  ('connective', null, 'range', 'or oder ou'),
  ('connective', null, null, ', ; . ! ? ) + & / | • 、 。 ، plus but also then alongside besides in on over topped followed n aber dazu
     dann auf sowie mais puis sur dans pero luego en sobre и с e com met och og と や 和 跟 与 及 配 还有 그리고'),
  ('negation', null, null, 'no not wasn wasnt isn isnt weren werent without minus except skip skipped hold sans sin ohne kein keine keinen pas'),
  ('article', 1, null, 'a an ein eine einen einem einer un une una uno 한'),
  ('repeat', null, null, 'another again more noch nochmal wieder weitere weiteren encore autre otra otro mas 又 再 もう 또'),
  ('vague', null, null, 'some few several bit little lot lots loads many much bunch plenty bite nibble splash dash drizzle sprinkle
     pinch dab smear touch etwas einige paar bisschen wenig viel peu quelques plusieurs beaucoup poco algo algunos algunas
     unos unas varios varias mucho 一些 一点 少し 几 좀'),
  ('hedge', null, 'trailing', 'ish roughly approx approximately 左右 くらい ぐらい'),
  ('hedge', null, null, '~ ≈ about around maybe perhaps probably nearly almost circa ca guess estimated etwa ungefahr knapp rund environ
     presque aproximadamente casi quizas 約 约 大约 大概 약'),
  ('per', null, null, 'per pro je 每'),
  ('percent', null, null, '% percent prozent'),
  ('over', null, null, '分之 分の'),
  ('energy', null, 'kcal', 'kcal cal calorie kilocalorie kalorien caloria ккал カロリー キロカロリー 千卡 大卡 卡路里 卡'),
  ('energy', null, 'kj', 'kj kilojoule 千焦'),
  ('nutrient', null, 'protein_g', 'protein eiweiss proteine proteina'),
  ('nutrient', null, 'carbs_g', 'carb carbohydrate kohlenhydrate glucide carbohidrato'),
  ('nutrient', null, 'fat_g', 'fat fett lipide grasa'),
  ('nutrient', null, 'fiber_g', 'fiber fibre ballaststoffe fibra'),
  ('nutrient', null, 'sugar_g', 'sugar zucker'),
  ('nutrient', null, 'polyols_g', 'polyol'), ('nutrient', null, 'alcohol_g', 'alcohol'),
  ('nutrient', null, 'unstored', 'salt sodium saturates'),

  ('part', 2, null, 'half halb halbe halben halbes halber halfte demi demie moitie medio media mitad 半 半分 반'),
  ('part', 3, null, 'third drittel tiers tercio'),
  ('part', 4, null, 'quarter fourth viertel cuarto'),
  ('part', 5, null, 'fifth'), ('part', 6, null, 'sixth'), ('part', 8, null, 'eighth achtel'), ('part', 10, null, 'tenth'),
  ('scale', 2, null, 'couple pair'), ('scale', 10, null, '十'), ('scale', 12, null, 'dozen dutzend douzaine docena'),
  ('scale', 100, null, 'hundred hundert cent 百'), ('scale', 1000, null, 'thousand tausend mille mil 千'),
  ('numeral', 1.5, null, 'anderthalb eineinhalb'), ('numeral', 2.5, null, 'zweieinhalb'), ('numeral', 0.75, null, 'dreiviertel'),
  ('numeral', 2, null, 'twice double both zweimal 两 兩 두'), ('numeral', 3, null, 'thrice triple 세'), ('numeral', 4, null, '네'),
  ('numeral', 100, null, 'cien ciento'),

  ('unit', null, 'g', 'g gr gm gms grm gram gramme gramm gramo г гр грамм 克 グラム 그램'),
  ('unit', null, 'kg', 'kg kgs kilo kilogram kilogramme kilogramm kilogramo кг 公斤 千克 キロ'),
  ('unit', null, 'mg', 'mg milligram milligramme'),
  ('unit', null, 'oz', 'oz ozs ounce onza'),
  ('unit', null, 'lb', 'lb lbs pound libra'),
  ('unit', null, 'ml', 'ml mls cc milliliter millilitre mililitro мл 毫升 ミリリットル'),
  ('unit', null, 'cl', 'cl centiliter centilitre'),
  ('unit', null, 'dl', 'dl deciliter decilitre'),
  ('unit', null, 'l', 'l ltr liter litre litro л 升 リットル'),
  ('unit', null, 'fl_oz', 'fl fluid floz fl_oz fl_ounce fluid_oz fluid_ounce us_fl_oz'),
  ('unit', null, 'cup', 'cup c us_cup tasse tassen taza カップ'),
  ('unit', null, 'tbsp', 'tbsp tbs tbl tblsp tablespoon tablespoonful table_spoon essloffel cucharada'),
  ('unit', null, 'tsp', 'tsp teaspoon teaspoonful tea_spoon tl teeloffel cucharadita'),
  ('unit', null, 'pint', 'pint pt'),
  ('unit', null, 'pint_uk', 'pint_uk uk_pint imperial_pint'),
  ('unit', null, 'pint_us', 'pint_us us_pint'),
  ('unit', null, 'quart', 'quart qt'),
  ('unit', null, 'gallon', 'gallon gal'),
  ('portion', null, 'serving', 'serving serve portion portionen porcion racion 份'),
  ('portion', null, 'piece', 'piece pc pcs stuck morceau morceaux pieza trozo 个 個 つ 只 块 本 개'),
  ('portion', null, 'slice', 'slice scheibe scheiben tranche rebanada loncha 片 枚'),
  ('portion', null, null, 'can tin bottle carton pack packet package bag box tub pot jar container sachet pouch bar stick strip
     rasher link wedge square cube chunk clove leaf stalk spear sprig head ear fillet filet patty scoop shot pat knob loaf
     unit item dose flasche lata botella bouteille 瓶 罐'),
  ('size', null, 'medium', 'medium med regular'), ('size', null, 'large', 'large lg big'), ('size', null, 'small', 'small sm'),
  ('size', null, 'whole', 'whole entire'), ('size', null, null, 'jumbo mini'),
  ('vessel', null, 'bowl', 'bowl bowlful schussel schale bol cuenco tazon 碗'),
  ('vessel', null, 'plate', 'plate plateful platter teller assiette plato 盘 皿'),
  ('vessel', null, 'glass', 'glass glassful glas glaser verre vaso copa 杯'),
  ('vessel', null, 'handful', 'handful handfull fistful handvoll poignee punado'),
  ('vessel', null, null, 'mug ladle ladleful spoon spoonful forkful mouthful dollop heap pile helping dish tumbler glug becher loffel cuillere'),

  ('time', null, null, 'am pm o oclock clock h hr hrs hour min mins minute day week month year st nd rd th uhr heure hora 時 点'),
  ('time', null, 'month', 'january february march april june july august september october november december
     jan feb apr jun jul aug oct nov dec'),
  ('meal', null, 'breakfast', 'breakfast brekkie brekky bfast fruhstuck desayuno desayune 朝食 朝ご飯 早餐 早饭'),
  ('meal', null, 'lunch', 'lunch lunchtime brunch mittagessen almuerzo 昼食 昼ご飯 午餐 午饭'),
  ('meal', null, 'dinner', 'dinner dinnertime supper abendessen abendbrot cena cene 夕食 晩ご飯 夕飯 晚餐 晚饭'),
  ('meal', null, 'snack', 'snack snacked snacking elevenses gouter merienda'),
  ('filler', null, 'yesterday', 'yesterday yday gestern hier ayer 昨日 昨天'),
  ('filler', null, 'of', 'of von vom de du des d del の 的'),
  ('filler', null, 'at', 'at um gegen vers'),
  ('filler', null, 'range', 'to bis'),
  ('filler', null, null, 'x × * times mal fois veces
     i im ive id me my mine myself we us our you your he she his her they them their it its this that these those the there here
     s m ve ll re t j was were is are be been being do did does didn don have has had having get got getting
     eat eats ate eaten eating drink drank drunk drinking consume consumed enjoy enjoyed finish finished grab grabbed
     make made making take took tried try order ordered bought shared split sipped munched downed went came used put
     add added log logged track record note enter please pls thanks thank ok okay yes yeah yep yup sure hi hey hello oh well um uh so
     just only actually really very quite too as same usual usually normal like for by after before during while when until since
     up out off into along together all each every both total overall altogether which what would will could should think
     side aside top rest leftover remaining size sized worth weighing weighed weighs weight amount
     today tonight tomorrow morning afternoon evening night noon midday midnight now earlier later early late last ago time
     first next finally afterwards monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun
     meal food dessert starter course pre post workout gym training work home office
     label says say said p f serves makes between lol btw tho though abv vol consisting consisted
     ich wir habe hab hatte hatten gab es gegessen getrunken ass trank zum zur der die das den dem heute morgen morgens mittag mittags
     abend abends fruh war nach vor ai avons mange bu pris le la les au aux pour aujourd hui matin midi soir ce petit dejeuner diner
     yo comi comido tome bebi el los las al para por hoy manana tarde noche esta comida я съел съела выпил выпила на сегодня
     食べました 食べた 飲みました 飲んだ でした です 今日 今朝 私 を は に で が 今天 早上 中午 晚上 我 吃 喝 了 오늘 먹었어 먹었다'),

  -- Words that describe a food and never name one. They are left over unless a food beside them is logged.
  ('descriptor', null, 'raw', array_to_string(state_words('uncooked') || state_words('dry'), ' ')),
  ('descriptor', null, 'cooked', array_to_string(state_words('cooked'), ' ')),
  ('descriptor', null, null, 'fresh frozen canned tinned fried scrambled stewed sauteed seared smoked toasted mashed microwaved barbecued pickled cured breaded battered
     sliced diced chopped cubed minced ground grated shredded crushed peeled halved whipped melted mixed blended drained stuffed
     plain homemade organic natural lean extra light lite low reduced free full nonfat lowfat skim skimmed semi diet zero decaf
     salted unsalted sweetened unsweetened sweet sour spicy mild sharp hot cold warm iced ice chilled ripe crispy crunchy creamy smooth
     soft hard thin thick tall tiny huge giant baby heaped heaping level rounded generous scant single good nice tasty delicious
     white brown black red green yellow dark golden wild boneless skinless skin bone breast thigh leg loin flesh virgin
     wholemeal wholegrain wholewheat multigrain grain instant style flavored flavoured flavor flavour brand imperial uk
     american english french italian greek swiss chinese mexican indian thai'),
  -- Dishes that people define by what follows: "a smoothie with kale and mango".
  ('dish', null, null, 'smoothie shake milkshake salad sandwich sandwhich sarnie butty sub wrap omelet omelette frittata scramble soup stew curry
     casserole stirfry fry parfait burrito taco quesadilla burger hamburger cheeseburger pizza toastie panini sundae mix medley cocktail')
),
numerals (step, list) as (values
  (1, 'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'),
  (1, 'eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn funfzehn sechzehn siebzehn achtzehn neunzehn'),
  (1, 'un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize'),
  (1, 'uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve
       veinte veintiuno veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho veintinueve'),
  (1, '一 二 三 四 五 六 七 八 九'),
  (10, 'ten twenty thirty forty fifty sixty seventy eighty ninety'),
  (10, 'zehn zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig'),
  (10, 'dix vingt trente quarante cinquante soixante'),
  (10, 'diez veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa'),
  (100, 'cien doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos'),
  (100, 'cien doscientas trescientas cuatrocientas quinientas seiscientas setecientas ochocientas novecientas')
),
counted as (
  select word, step * n as value, list like 'eins %' or list like 'zehn %' as german
  from numerals, regexp_split_to_table(list, '\s+') with ordinality as each_word (word, n)
),
-- German writes a number as one word: zweihundertfunfundzwanzig.
german_ones as (select replace(word, 'eins', 'ein') as word, value from counted where german and value < 10),
german_under_100 as (
  select word, value from counted where german
  union select ones.word || 'und' || tens.word, ones.value + tens.value
  from german_ones ones, counted tens where tens.german and tens.value >= 20
),
listed (rank, word, role, value, meaning) as (
  select row_number() over (), replace(word, '_', ' '), role, value, meaning from lists, regexp_split_to_table(list, '\s+') word
  union all select 1e6, word, 'numeral', value, null from (select word, value from counted union table german_under_100) small
  union all
  select 1e6, hundreds.word || 'hundert' || rest.word, 'numeral', 100 * hundreds.value + rest.value, null
  from (table german_ones union all values ('', 1)) hundreds, (table german_under_100 union all values ('', 0)) rest
)
insert into words (word, role, value, meaning)
select distinct on (form) form, role, value, meaning
-- Tokens are looked up as typed and then by stem, so a singular is listed under its stem too.
from listed, lateral (values (word, 0), (case when word not like '%s' then stem_of(word) end, 1)) forms (form, second)
where form is not null
order by form, second, rank;

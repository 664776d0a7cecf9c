create temporary table intakes (
  nutrient text, bound text, label numeric, child_1 numeric, child_4 numeric,
  male_9 numeric, male_14 numeric, male_19 numeric, male_31 numeric, male_51 numeric, male_71 numeric,
  female_9 numeric, female_14 numeric, female_19 numeric, female_31 numeric, female_51 numeric, female_71 numeric,
  pregnant numeric, breastfeeding numeric, pregnant_14 numeric, breastfeeding_14 numeric
) on commit drop;

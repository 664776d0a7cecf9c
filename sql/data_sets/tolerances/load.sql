truncate tolerances;
insert into tolerances table staged_tolerances;

create temporary table staged_tolerances (like tolerances) on commit drop;

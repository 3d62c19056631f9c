typein_unit_test(zx80 typein_zx80)

typein_unit_test(host typein_host)

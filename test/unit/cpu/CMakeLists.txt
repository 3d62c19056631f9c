typein_unit_test(cpu typein_cpu)

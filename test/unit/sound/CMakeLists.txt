typein_unit_test(sound typein_sound)

// The picture and the sound, as a host sees them.
#include "runtime/machine/apple2/apple2.h"
#include "runtime/machine/apple2/hardware/display.h"
#include "runtime/machine/apple2/hardware/speaker.h"

namespace typein::apple2 {

// Text cells can show lo-res.
bool Apple2::showsGraphics() const {
  return !display.text && display.hires;
}

void Apple2::drawPicture(host::Picture& /*picture*/) const {}

void Apple2::renderSound(std::uint64_t cycles, std::vector<std::int16_t>& samples) {
  speaker.render(cycles, samples);
}

}  // namespace typein::apple2

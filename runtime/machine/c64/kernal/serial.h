// The serial bus, at the level of the KERNAL's own calls. Trouble shows in ST.
#pragma once

#include <cstdint>

namespace typein::c64::serial {

// The upper half of a secondary address says what the device is to do with the channel.
constexpr std::uint8_t kData = 0x60;
constexpr std::uint8_t kClose = 0xE0;
constexpr std::uint8_t kOpen = 0xF0;
constexpr std::uint8_t kChannelBits = 0x0F;

void listen(std::uint8_t device);
void listenOn(std::uint8_t secondary);
void send(std::uint8_t value);
void unlisten();

void talk(std::uint8_t device);
void talkOn(std::uint8_t secondary);
std::uint8_t receive();
void untalk();

}  // namespace typein::c64::serial

// A disk that is assembled from listings changes whenever one is edited, and a saved copy of it has to follow.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace typein::disk {

using Image = std::vector<std::uint8_t>;

// `saved` began as `before`. The files that differ between `before` and `after` are replaced, added or removed, and all
// others stay as the program left them. Gives nothing if an image is damaged or the files do not fit.
std::optional<Image> updateD64(const Image& saved, const Image& before, const Image& after);
std::optional<Image> updateDos33(const Image& saved, const Image& before, const Image& after);

}  // namespace typein::disk

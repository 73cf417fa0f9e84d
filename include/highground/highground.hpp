// The whole core library. Readers of files are in import.hpp, and adopting a Vulkan device is in vulkan.hpp.
#pragma once

#include <highground/error.hpp>
#include <highground/renderer.hpp>

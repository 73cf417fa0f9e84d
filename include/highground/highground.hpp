// The whole core library. Readers of files are in import.hpp, and a host's own device and passes in vulkan.hpp.
//
// - Units. A name ends in its unit (_m, _s, _mps, _px, _bytes). Without one, lengths are metres and angles radians.
// - Ownership. A call copies what it keeps of its spans, columns and descriptors. An object that was moved from may
//   only be destroyed or assigned to.
// - Threads. A renderer with its scenes and views belongs to one thread at a time; Scene names the exceptions.
//   Different renderers share nothing. Maps and models may be made and used on any thread, also during frames.
// - Errors. See Error and DeviceError. The library never prints, and never exits.
#pragma once

#include <highground/error.hpp>
#include <highground/renderer.hpp>

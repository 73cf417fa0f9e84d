// Zones for the Tracy profiler. They last until the end of their scope, and vanish unless HIGHGROUND_TRACY is on.
#pragma once

#ifdef HIGHGROUND_TRACY

#include <tracy/Tracy.hpp>

#define HG_ZONE(literal) ZoneScopedN(literal)
#define HG_NAMED_ZONE(text) ZoneTransientN(zone, (text).c_str(), true)
#define HG_FRAME_MARK() FrameMarkNamed("highground")

#else

#define HG_ZONE(literal) static_cast<void>(0)
#define HG_NAMED_ZONE(text) static_cast<void>(0)
#define HG_FRAME_MARK() static_cast<void>(0)

#endif

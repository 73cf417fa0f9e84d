// What the shared libraries export: classes and functions marked HG_API, and nothing else.
#pragma once

#if !defined(_WIN32)
#define HG_API __attribute__((visibility("default")))
#define HG_INTERNAL __attribute__((visibility("hidden")))
#elif defined(HG_BUILDS_DLL)
#define HG_API __declspec(dllexport)
#define HG_INTERNAL
#else
#define HG_API
#define HG_INTERNAL
#endif

/* A stand-in for the few parts of Unreal Engine 5 that specs/ names, with their signatures. */
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>

using int32 = int32_t;
using int64 = long long;
using TCHAR = char16_t;

struct FString {
    std::u16string Text;
    const TCHAR *operator*() const { return Text.c_str(); }
};
inline std::string Narrow(std::u16string Text) { return {Text.begin(), Text.end()}; }
#define TCHAR_TO_UTF8(Text) Narrow(Text).c_str()

struct FCStringAnsi {
    static void Strncpy(char *To, const char *From, size_t Size) { snprintf(To, Size, "%s", From); }
};

struct FMath {
    template <class T> static T Clamp(T X, T Min, T Max) {
        return X < Min ? Min : X < Max ? X : Max;
    }
    static double RoundHalfFromZero(double F) { return std::round(F); }
};

class FApp {
  public:
    static double GetDeltaTime() { return 0.25; }
    static double GetGameTime() { return 12; }
};

class UFunction;
class AController;
struct FDamageEvent {};
namespace EEndPlayReason {
enum Type { Destroyed, LevelTransition };
}

class AActor {
  public:
    virtual ~AActor() = default;
    virtual void ProcessEvent(UFunction *Function, void *Parms);
    virtual float TakeDamage(float DamageAmount, FDamageEvent const &, AController *, AActor *) {
        return DamageAmount;
    }
    virtual void BeginPlay() {}
    virtual void EndPlay(const EEndPlayReason::Type) {}
    virtual void Tick(float) {}
    virtual void NotifyActorBeginOverlap(AActor *) {}
};

/* What the hooks of blueprints.cspect call: advice has no casts, and cannot read an FString. */
#pragma once

#include "CoreMinimal.h"
#include "UObject/UnrealType.h"

/* Good until this thread's next call. */
inline const char *GamespectName(const UFunction *Function) {
    static thread_local char Name[256];
    FCStringAnsi::Strncpy(Name, TCHAR_TO_UTF8(*Function->GetName()), sizeof Name);
    return Name;
}

/* A function's parameter, counted from 1, or null. */
inline const FProperty *GamespectParameter(const UFunction *Function, int Position) {
    for (TFieldIterator<FProperty> It(Function); It; ++It)
        if (It->HasAnyPropertyFlags(CPF_Parm) && !It->HasAnyPropertyFlags(CPF_ReturnParm) &&
            --Position == 0)
            return *It;
    return nullptr;
}

/* Whether it is a number or a bool. The next two take only those. */
inline bool GamespectHolds(const UFunction *Function, int Position) {
    const FProperty *Parameter = GamespectParameter(Function, Position);
    return CastField<FNumericProperty>(Parameter) || CastField<FBoolProperty>(Parameter);
}

inline double GamespectRead(const UFunction *Function, void *Block, int Position) {
    const FProperty *Parameter = GamespectParameter(Function, Position);
    const void *Place = Parameter->ContainerPtrToValuePtr<void>(Block);
    const FNumericProperty *Number = CastField<FNumericProperty>(Parameter);
    if (!Number) return CastField<FBoolProperty>(Parameter)->GetPropertyValue(Place);
    return Number->IsFloatingPoint() ? Number->GetFloatingPointPropertyValue(Place)
                                     : double(Number->GetSignedIntPropertyValue(Place));
}

inline void GamespectWrite(const UFunction *Function, void *Block, int Position, double Value) {
    const FProperty *Parameter = GamespectParameter(Function, Position);
    void *Place = Parameter->ContainerPtrToValuePtr<void>(Block);
    const FNumericProperty *Number = CastField<FNumericProperty>(Parameter);
    if (!Number) {
        CastField<FBoolProperty>(Parameter)->SetPropertyValue(Place, Value != 0);
    } else if (Number->IsFloatingPoint()) {
        Number->SetFloatingPointPropertyValue(Place, Value);
    } else {
        /* Blueprints have an unsigned byte, and signed integers of 32 and 64 bits. */
        const int Size = Parameter->GetSize();
        const double Most = Size == 1 ? 255.0 : Size == 4 ? 2147483647.0 : 9.0e18;
        const double Fitted = FMath::Clamp(Value, Size == 1 ? 0.0 : -Most - 1, Most);
        Number->SetIntPropertyValue(Place, int64(FMath::RoundHalfFromZero(Fitted)));
    }
}

/* A stand-in for Unreal's reflection of a function's parameters. */
#pragma once

#include <type_traits>
#include <vector>

#include "CoreMinimal.h"

enum EPropertyFlags { CPF_Parm = 0x80, CPF_ReturnParm = 0x400 };

class FProperty {
  public:
    size_t Offset = 0;
    int32 Size = 0;
    virtual ~FProperty() = default;
    bool HasAnyPropertyFlags(int Flags) const { return Flags & CPF_Parm; }
    int32 GetSize() const { return Size; }
    template <class T> T *ContainerPtrToValuePtr(void *Container) const {
        return static_cast<char *>(Container) + Offset;
    }
};

class FNumericProperty : public FProperty {
  public:
    virtual bool IsFloatingPoint() const = 0;
    virtual double GetFloatingPointPropertyValue(void const *Data) const = 0;
    virtual int64 GetSignedIntPropertyValue(void const *Data) const = 0;
    virtual void SetFloatingPointPropertyValue(void *Data, double Value) const = 0;
    virtual void SetIntPropertyValue(void *Data, int64 Value) const = 0;
};

template <class T> class TProperty_Numeric : public FNumericProperty {
  public:
    explicit TProperty_Numeric(size_t At) { Offset = At, Size = sizeof(T); }
    bool IsFloatingPoint() const override { return std::is_floating_point<T>::value; }
    double GetFloatingPointPropertyValue(void const *Data) const override { return *(T *)Data; }
    int64 GetSignedIntPropertyValue(void const *Data) const override { return *(T *)Data; }
    void SetFloatingPointPropertyValue(void *Data, double Value) const override {
        *(T *)Data = Value;
    }
    void SetIntPropertyValue(void *Data, int64 Value) const override { *(T *)Data = Value; }
};

class FBoolProperty : public FProperty {
  public:
    explicit FBoolProperty(size_t At) { Offset = At; }
    bool GetPropertyValue(void const *A) const { return *(bool *)A; }
    void SetPropertyValue(void *A, bool Value) const { *(bool *)A = Value; }
};

template <class T> const T *CastField(const FProperty *Field) {
    return dynamic_cast<const T *>(Field);
}

class UFunction {
  public:
    FString Name;
    std::vector<FProperty *> Properties;
    void (*Script)(void *Parms);
    FString GetName() const { return Name; }
};

template <class T> class TFieldIterator {
    const UFunction *Function;
    size_t At = 0;

  public:
    explicit TFieldIterator(const UFunction *Struct) : Function(Struct) {}
    explicit operator bool() const { return At < Function->Properties.size(); }
    void operator++() { At++; }
    T *operator*() { return Function->Properties[At]; }
    T *operator->() { return **this; }
};

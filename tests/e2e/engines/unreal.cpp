/* A game for the stand-in. */
#include <cstddef>

#include "blueprints.h"

class AHero : public AActor {
    using Super = AActor;

  public:
    void ProcessEvent(UFunction *Function, void *Parms) override;
    float TakeDamage(float Damage, struct FDamageEvent const &, AController *, AActor *) override {
        printf("hurt %g\n", Damage);
        return Damage;
    }
    void BeginPlay() override {}
    void EndPlay(const EEndPlayReason::Type EndPlayReason) override {
        Super::EndPlay(EndPlayReason);
    }
    void Tick(float DeltaSeconds) override { Super::Tick(DeltaSeconds); }
    void NotifyActorBeginOverlap(AActor *OtherActor) override {
        Super::NotifyActorBeginOverlap(OtherActor);
    }
};

void AHero::ProcessEvent(UFunction *Function, void *Parms) { Super::ProcessEvent(Function, Parms); }

struct FLoot {
    double Weight;
    int32 Coins;
    bool bRare;
};

int main() {
    AHero Hero;
    AActor &Actor = Hero;
    Actor.BeginPlay();
    Actor.Tick(0.5f);
    Actor.NotifyActorBeginOverlap(nullptr);
    Actor.TakeDamage(4, {}, nullptr, nullptr);

    TProperty_Numeric<double> Weight(offsetof(FLoot, Weight));
    TProperty_Numeric<int32> Coins(offsetof(FLoot, Coins));
    FBoolProperty Rare(offsetof(FLoot, bRare));
    UFunction Drop{{u"DropLoot"}, {&Weight, &Coins, &Rare}, [](void *Parms) {
                       const FLoot *Loot = static_cast<FLoot *>(Parms);
                       printf("loot %g %d %d\n", Loot->Weight, Loot->Coins, Loot->bRare);
                   }};
    FLoot Loot{1.5, 3, false};
    Actor.ProcessEvent(&Drop, &Loot);
    Actor.EndPlay(EEndPlayReason::Destroyed);
}

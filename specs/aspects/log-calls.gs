// Reports every call of every function, with its numbers. To narrow it, copy this file and name
// the functions, as in `BEFORE enemy_*(*);`, or their files, as in `Aspect CallLog in "ai/*"`.
Aspect CallLog (Logging) {
    BEFORE *(*);
}

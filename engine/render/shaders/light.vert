#include <volume>

void main() { placeVolume(); }

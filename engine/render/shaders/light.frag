#include <light>

void main() {
    Light light = readLight();
    if (falloff(light, unproject(readDepth())) <= 0.0) discard;
    Surface s = readSurface();
    writeLight(s, shade(s, light));
}

// Anti-aliasing after the fact: where brightness changes sharply, it blurs along the edge.

#include <finish>

uniform sampler2D u_Picture;

vec3 at(vec2 offset) { return textureLod(u_Picture, (here() + offset) / g_Size, 0.0).rgb; }
float brightness(vec3 color) { return dot(color, vec3(0.3, 0.55, 0.15)); }

void main() {
    vec3 own = at(vec2(0.0));
    vec4 corners = vec4(brightness(at(vec2(-0.5, -0.5))), brightness(at(vec2(0.5, -0.5))), brightness(at(vec2(-0.5, 0.5))), brightness(at(vec2(0.5, 0.5))));
    float least = min(brightness(own), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    float most = max(brightness(own), max(max(corners.x, corners.y), max(corners.z, corners.w)));
    if (most - least < max(0.03, 0.1 * most)) {
        finish(own);
        return;
    }

    vec2 along = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
    along /= max(length(along), 1e-6);
    vec3 near = 0.5 * (at(0.5 * along) + at(-0.5 * along));
    vec2 far = clamp(along / (8.0 * min(abs(along.x), abs(along.y)) + 1e-3), -2.0, 2.0) * 1.5;
    vec3 wide = 0.5 * near + 0.25 * (at(far) + at(-far));
    finish(brightness(wide) < least || brightness(wide) > most ? near : wide);
}

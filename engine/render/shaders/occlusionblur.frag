// The mean along one axis, of those pixels that lie on the same surface. Every fourth has the same weight in all, so each kind of a block counts alike.

#include <globals>

uniform sampler2D u_Picture;
uniform ivec2 u_Axis;

out vec2 out_Color;

void main() {
    ivec2 own = ivec2(gl_FragCoord.xy), last = textureSize(u_Picture, 0) - 1;
    float depth = texelFetch(u_Picture, own, 0).y, apart = 16.0 * plinth_pixelAt(-g_Back * depth);
    vec2 sum = vec2(0.0);
    for (int i = -3; i <= 3; i++) {
        vec2 each = texelFetch(u_Picture, clamp(own + i * u_Axis, ivec2(0), last), 0).xy;
        sum += vec2(each.x, 1.0) * float(4 - abs(i)) * clamp(2.0 - abs(each.y - depth) / apart, 0.0, 1.0);
    }
    out_Color = vec2(sum.x / sum.y, depth);
}

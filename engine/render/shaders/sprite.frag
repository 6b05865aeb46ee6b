// Texture times colour. The result is times its alpha; with LINEAR it is light, and otherwise sRGB.
#include <globals>

in vec2 v_Texel;
flat in vec4 v_Cell;
flat in vec4 v_Tint;
flat in vec4 v_Highlight;
flat in float v_Sharp;

uniform sampler2D u_Maps[1];

out vec4 out_Color;

// inside keeps a point so many texels from the cell's rim.
vec2 inside(vec2 texel, float margin) {
    vec2 room = min(vec2(margin), (v_Cell.zw - v_Cell.xy) / 2.0);
    return clamp(texel, v_Cell.xy + room, v_Cell.zw - room);
}

vec4 fetch(vec2 texel) { return texelFetch(u_Maps[0], ivec2(inside(texel, 0.5)), 0); }

vec4 weighted(vec2 texel) {
    vec4 color = fetch(texel);
    return vec4(color.rgb * color.a, color.a);
}

// smoothed weighs each texel by its alpha, so that the colour of what is transparent leaves no fringe.
vec4 smoothed() {
    vec2 first = floor(v_Texel - 0.5) + 0.5, part = v_Texel - first;
    vec4 sum = mix(mix(weighted(first), weighted(first + vec2(1.0, 0.0)), part.x),
                   mix(weighted(first + vec2(0.0, 1.0)), weighted(first + 1.0), part.x), part.y);
    return vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
}

// minified takes only texels that lie wholly within the cell, from a mipmap that has some. The image's own edge needs no margin.
vec4 minified(float level) {
    vec2 size = vec2(textureSize(u_Maps[0], 0)), cell = v_Cell.zw - v_Cell.xy;
    vec2 cut = step(cell + 0.5, size); // 1 along an axis on which the cell has neighbours
    vec2 room = mix(vec2(1e9), cell / 4.0, cut);
    level = min(level, max(floor(log2(min(room.x, room.y))), 0.0));
    float side = exp2(ceil(level));
    vec2 texel = size / max(floor(size / side), 1.0);
    vec2 slack = texel * step(0.5, mod(size, side)); // halving an odd size shifts the texels
    vec2 least = (ceil(v_Cell.xy / texel - 1e-3) + 0.5) * texel + slack * cut, most = (floor(v_Cell.zw / texel + 1e-3) - 0.5) * texel - slack * cut;
    vec2 middle = (least + most) / 2.0;
    return textureLod(u_Maps[0], clamp(v_Texel, min(least, middle), max(most, middle)) / size, level);
}

void main() {
    float span = max(length(dFdx(v_Texel)), length(dFdy(v_Texel))); // the texels that a pixel covers
    vec4 color;
    if (span > 2.0) {
        color = minified(log2(span / 2.0));
    } else if (v_Sharp > 0.5) {
        color = fetch(v_Texel);
    } else {
        color = smoothed();
    }
    color *= v_Tint;
    color.rgb = mix(color.rgb, v_Highlight.rgb, v_Highlight.a);
#ifdef LINEAR
    color.rgb = toLinear(color.rgb);
#endif
    out_Color = vec4(color.rgb * color.a, color.a);
}

package gltfread

import "github.com/go-json-experiment/json/jsontext"

// The types in this file mirror the parts of the glTF schema that are read. A
// pointer stands for a property whose absence differs from its zero value.

// header is the part of a document that has the same form in every version.
type header struct {
	Asset struct {
		Version    string `json:"version"`
		MinVersion string `json:"minVersion"`
		Generator  string `json:"generator"`
	} `json:"asset"`
	ExtensionsRequired list[string] `json:"extensionsRequired"`
}

type document struct {
	header
	ExtensionsUsed list[string]              `json:"extensionsUsed"`
	Buffers        list[bufferJSON]          `json:"buffers"`
	BufferViews    list[viewJSON]            `json:"bufferViews"`
	Accessors      list[accessorJSON]        `json:"accessors"`
	Images         list[imageJSON]           `json:"images"`
	Samplers       list[samplerJSON]         `json:"samplers"`
	Textures       list[textureJSON]         `json:"textures"`
	Materials      list[materialJSON]        `json:"materials"`
	Meshes         list[meshJSON]            `json:"meshes"`
	Cameras        list[cameraJSON]          `json:"cameras"`
	Nodes          list[nodeJSON]            `json:"nodes"`
	Skins          list[part[skinJSON]]      `json:"skins"`
	Animations     list[part[animationJSON]] `json:"animations"`
	Scenes         list[sceneJSON]           `json:"scenes"`
	Scene          whole                     `json:"scene"`
	Extensions     struct {
		Punctual struct {
			Lights list[lightJSON] `json:"lights"`
		} `json:"KHR_lights_punctual"`
	} `json:"extensions"`
}

type bufferJSON struct {
	URI        string `json:"uri"`
	ByteLength whole  `json:"byteLength"`
	Extensions struct {
		Meshopt struct {
			Fallback bool `json:"fallback"`
		} `json:"EXT_meshopt_compression"`
	} `json:"extensions"`
}

type viewJSON struct {
	Buffer     whole `json:"buffer"`
	ByteOffset whole `json:"byteOffset"`
	ByteLength whole `json:"byteLength"`
	ByteStride whole `json:"byteStride"`
	Extensions struct {
		Meshopt *meshoptJSON `json:"EXT_meshopt_compression"`
	} `json:"extensions"`
}

type meshoptJSON struct {
	Buffer     whole  `json:"buffer"`
	ByteOffset whole  `json:"byteOffset"`
	ByteLength whole  `json:"byteLength"`
	ByteStride whole  `json:"byteStride"`
	Count      whole  `json:"count"`
	Mode       string `json:"mode"`
	Filter     string `json:"filter"`
}

// spanJSON is where an accessor, or a half of its sparse part, starts.
type spanJSON struct {
	BufferView    *whole `json:"bufferView"`
	ByteOffset    whole  `json:"byteOffset"`
	ComponentType whole  `json:"componentType"`
}

type accessorJSON struct {
	spanJSON
	Normalized bool   `json:"normalized"`
	Count      whole  `json:"count"`
	Type       string `json:"type"`
	Sparse     *struct {
		Count   whole    `json:"count"`
		Indices spanJSON `json:"indices"`
		Values  spanJSON `json:"values"`
	} `json:"sparse"`
}

type imageJSON struct {
	URI        string `json:"uri"`
	BufferView *whole `json:"bufferView"`
}

type samplerJSON struct {
	MagFilter whole `json:"magFilter"`
	MinFilter whole `json:"minFilter"`
	WrapS     whole `json:"wrapS"`
	WrapT     whole `json:"wrapT"`
}

type textureJSON struct {
	Sampler    *whole `json:"sampler"`
	Source     *whole `json:"source"`
	Extensions struct {
		WebP struct {
			Source *whole `json:"source"`
		} `json:"EXT_texture_webp"`
		DDS struct {
			Source *whole `json:"source"`
		} `json:"MSFT_texture_dds"`
		Basis struct {
			Source *whole `json:"source"`
		} `json:"KHR_texture_basisu"`
	} `json:"extensions"`
}

// slotJSON is a material's use of a texture.
type slotJSON struct {
	Index      whole    `json:"index"`
	TexCoord   whole    `json:"texCoord"`
	Scale      *float32 `json:"scale"`    // of a normal map
	Strength   *float64 `json:"strength"` // of an occlusion map
	Extensions struct {
		Transform struct {
			Offset   [2]float32  `json:"offset"`
			Rotation float32     `json:"rotation"`
			Scale    *[2]float32 `json:"scale"`
			TexCoord *whole      `json:"texCoord"`
		} `json:"KHR_texture_transform"`
	} `json:"extensions"`
}

type materialJSON struct {
	Name string `json:"name"`
	PBR  struct {
		Factor    *[4]float64 `json:"baseColorFactor"`
		Texture   *slotJSON   `json:"baseColorTexture"`
		Metallic  *float64    `json:"metallicFactor"`
		Roughness *float64    `json:"roughnessFactor"`
		Metal     *slotJSON   `json:"metallicRoughnessTexture"`
	} `json:"pbrMetallicRoughness"`
	Normal      *slotJSON  `json:"normalTexture"`
	Occlusion   *slotJSON  `json:"occlusionTexture"`
	Emissive    *slotJSON  `json:"emissiveTexture"`
	Emission    [3]float64 `json:"emissiveFactor"`
	AlphaMode   string     `json:"alphaMode"`
	AlphaCutoff *float32   `json:"alphaCutoff"`
	DoubleSided bool       `json:"doubleSided"`
	Extensions  struct {
		Unlit    *struct{} `json:"KHR_materials_unlit"`
		Emissive struct {
			Strength *float64 `json:"emissiveStrength"`
		} `json:"KHR_materials_emissive_strength"`
		Glossy *glossyJSON               `json:"KHR_materials_pbrSpecularGlossiness"`
		Others map[string]jsontext.Value `json:",embed"` //nolint:staticcheck // it does not know this version's options
	} `json:"extensions"`
	Extras jsontext.Value `json:"extras"`
}

type glossyJSON struct {
	Factor         *[4]float64 `json:"diffuseFactor"`
	Texture        *slotJSON   `json:"diffuseTexture"`
	SpecularFactor *[3]float64 `json:"specularFactor"`
	Glossiness     *float64    `json:"glossinessFactor"`
	Specular       *slotJSON   `json:"specularGlossinessTexture"`
}

type meshJSON struct {
	Name       string              `json:"name"`
	Primitives list[primitiveJSON] `json:"primitives"`
	Weights    list[float32]       `json:"weights"`
	Extras     jsontext.Value      `json:"extras"`
}

type primitiveJSON struct {
	Attributes map[string]whole       `json:"attributes"`
	Indices    *whole                 `json:"indices"`
	Material   *whole                 `json:"material"`
	Mode       *whole                 `json:"mode"`
	Targets    list[map[string]whole] `json:"targets"`
}

type cameraJSON struct {
	Type         string    `json:"type"`
	Perspective  *lensJSON `json:"perspective"`
	Orthographic *lensJSON `json:"orthographic"`
}

type lensJSON struct {
	YFov  float64 `json:"yfov"`
	YMag  float64 `json:"ymag"`
	ZNear float64 `json:"znear"`
	ZFar  float64 `json:"zfar"`
}

type lightJSON struct {
	Type      string      `json:"type"`
	Color     *[3]float64 `json:"color"`
	Intensity *float64    `json:"intensity"`
	Range     float64     `json:"range"`
	Spot      struct {
		Inner float64  `json:"innerConeAngle"`
		Outer *float64 `json:"outerConeAngle"`
	} `json:"spot"`
}

type nodeJSON struct {
	Name        string        `json:"name"`
	Children    list[whole]   `json:"children"`
	Mesh        *whole        `json:"mesh"`
	Camera      *whole        `json:"camera"`
	Skin        *whole        `json:"skin"`
	Weights     list[float32] `json:"weights"`
	Matrix      *[16]float64  `json:"matrix"`
	Translation [3]float64    `json:"translation"`
	Rotation    *[4]float64   `json:"rotation"`
	Scale       *[3]float64   `json:"scale"`
	Extensions  struct {
		Punctual struct {
			Light *whole `json:"light"`
		} `json:"KHR_lights_punctual"`
		Instancing struct {
			Attributes map[string]whole `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing"`
	} `json:"extensions"`
	Extras jsontext.Value `json:"extras"`
}

type sceneJSON struct {
	Name  string      `json:"name"`
	Nodes list[whole] `json:"nodes"`
}

type skinJSON struct {
	Joints       list[whole] `json:"joints"`
	InverseBinds *whole      `json:"inverseBindMatrices"`
}

type animationJSON struct {
	Samplers list[keysJSON] `json:"samplers"`
	Channels list[struct {
		Sampler whole `json:"sampler"`
		Target  struct {
			Node *whole `json:"node"`
			Path string `json:"path"`
		} `json:"target"`
	}] `json:"channels"`
}

type keysJSON struct {
	Input         whole  `json:"input"`
	Output        whole  `json:"output"`
	Interpolation string `json:"interpolation"`
}

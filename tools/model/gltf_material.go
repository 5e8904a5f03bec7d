package model

import (
	"cmp"
	"fmt"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/specular"
	"github.com/qmuntal/gltf/ext/texturetransform"
)

func (d *document) openMaterial(s *surface, p *gltf.Primitive) (err error) {
	if p.Material == nil || d.opaque {
		return nil
	}
	m, known := d.materials[*p.Material]
	if !known {
		if m, err = d.material(*p.Material, s.place+".material"); err != nil {
			return fmt.Errorf("%w, so %w", err, ErrMaterial)
		}
		d.materials[*p.Material] = m
	}
	if s.material = m; m == nil {
		return nil
	}
	if index, found := p.Attributes[gltf.COLOR_0]; found && m.mode != gltf.AlphaOpaque {
		// Colours of three numbers have no alpha.
		if a, err := lookUp(d.Accessors, "accessors", index, ""); err != nil || a.Type != gltf.AccessorVec3 {
			if s.colors, err = d.open(index, s.place+".attributes.COLOR_0", gltf.AccessorVec4, s.positions.count); err != nil {
				return fmt.Errorf("%w, so %w", err, ErrMaterial)
			}
		}
	}
	if !m.textured() {
		return nil
	}
	name := fmt.Sprint("TEXCOORD_", m.mapping.set)
	index, found := p.Attributes[name]
	if !found {
		return fmt.Errorf("%s.attributes has no %s for the texture of %s, so %w", s.place, name, m.place, ErrMaterial)
	}
	s.uvs, err = d.open(index, s.place+".attributes."+name, gltf.AccessorVec2, s.positions.count)
	return err
}

// material returns nil for one that is opaque. It reads only the textures that bear on sight.
func (d *document) material(index int, place string) (*material, error) {
	from, err := decodeItem[gltf.Material](d, "materials", index, place)
	if err != nil {
		return nil, err
	}
	m := &material{place: fmt.Sprintf("materials[%d]", index), mode: from.AlphaMode, cutoff: from.AlphaCutoffOrDefault(), alpha: channel{factor: 1}}
	base := cmp.Or(from.PBRMetallicRoughness, &gltf.PBRMetallicRoughness{})
	var diffuse *specular.PBRSpecularGlossiness
	var glass struct {
		TransmissionFactor  float64
		TransmissionTexture *gltf.TextureInfo
	}
	if err := cmp.Or(
		convert(m.place, from.Extensions[specular.ExtensionName], &diffuse),
		convert(m.place, from.Extensions["KHR_materials_transmission"], &glass),
	); err != nil {
		return nil, err
	}
	if m.mode != gltf.AlphaOpaque {
		if diffuse != nil {
			base.BaseColorFactor, base.BaseColorTexture = diffuse.DiffuseFactor, cmp.Or(diffuse.DiffuseTexture, base.BaseColorTexture)
		}
		m.alpha, err = d.channel(m, base.BaseColorFactorOrDefault()[3], base.BaseColorTexture, coverage)
	}
	if err == nil && glass.TransmissionFactor > 0 {
		if m.metal, err = d.channel(m, base.MetallicFactorOrDefault(), base.MetallicRoughnessTexture, blue); err == nil && m.metal != (channel{factor: 1}) {
			m.transmission, err = d.channel(m, glass.TransmissionFactor, glass.TransmissionTexture, red)
		}
	}
	if err != nil || m.mode == gltf.AlphaOpaque && m.transmission.factor == 0 {
		return nil, err
	}
	return m, nil
}

// channel also gives the material its texture's mapping.
func (d *document) channel(m *material, factor float64, info *gltf.TextureInfo, wanted component) (channel, error) {
	if info == nil || factor <= 0 {
		return channel{factor: share(factor)}, nil
	}
	texture, err := decodeItem[gltf.Texture](d, "textures", info.Index, m.place+"'s texture")
	if err != nil {
		return channel{}, err
	}
	place, sampler := fmt.Sprintf("textures[%d]", info.Index), &gltf.Sampler{}
	if texture.Sampler != nil {
		sampler, err = decodeItem[gltf.Sampler](d, "samplers", *texture.Sampler, place+".sampler")
	}
	var webP struct{ Source *int }
	if err := cmp.Or(err, convert(place, texture.Extensions["EXT_texture_webp"], &webP)); err != nil {
		return channel{}, err
	}
	// The package leaves an extension as text if it cannot decode it.
	extension := cmp.Or[any](info.Extensions[texturetransform.ExtensionName], &texturetransform.TextureTranform{Scale: texturetransform.DefaultScale})
	transform, decoded := extension.(*texturetransform.TextureTranform)
	source := cmp.Or(texture.Source, webP.Source)
	switch {
	case !decoded:
		return channel{}, fmt.Errorf("%s's %s holds the wrong kind of value", m.place, texturetransform.ExtensionName)
	case source == nil:
		return channel{}, fmt.Errorf("%s has no PNG, JPEG or WebP image", place)
	}
	c, err := d.image(imageKey{*source, wanted}, place+".source")
	if c.texture != nil {
		own := mapping{*cmp.Or(transform.TexCoord, &info.TexCoord), [2]gltf.WrappingMode{sampler.WrapS, sampler.WrapT},
			transform.Offset, transform.Scale, transform.Rotation}
		if m.textured() && own != m.mapping {
			return c, fmt.Errorf("%s: its textures for alpha, transmission and metal differ in their coordinates, transforms or wrap modes", m.place)
		}
		m.mapping = own
	}
	return c.times(factor), err
}

type imageKey struct {
	index  int
	wanted component
}

func (d *document) image(key imageKey, place string) (channel, error) {
	if c, known := d.images[key]; known {
		return c, nil
	}
	from, err := decodeItem[gltf.Image](d, "images", key.index, place)
	if err != nil {
		return channel{}, err
	}
	var content []byte
	if from.BufferView != nil {
		content, _, err = d.view(*from.BufferView, "its bufferView")
	} else {
		content, err = d.fetch(from.URI)
	}
	if err == nil {
		d.images[key], err = d.texels.decode(content, key.wanted)
	}
	if err != nil {
		return channel{}, fmt.Errorf("images[%d]: %w", key.index, err)
	}
	return d.images[key], nil
}

//! Which installed face suits a style best.

use fontdb::{FaceInfo, Language, Stretch, Style, Weight};

/// A tradition of drawing the characters that Chinese, Japanese and Korean share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum HanForms {
    Japanese,
    Korean,
    Simplified,
    Taiwan,
    HongKong,
}

impl HanForms {
    /// From a BCP 47 tag, or a POSIX locale such as `ja_JP.UTF-8`.
    fn of_language(tag: &str) -> Option<Self> {
        let tag = tag.trim().to_ascii_lowercase();
        let subtags: Vec<_> = tag.split(['-', '_', '.']).collect();
        let has = |wanted: &[&str]| subtags.iter().any(|subtag| wanted.contains(subtag));
        match subtags[0] {
            "ja" => Some(Self::Japanese),
            "ko" => Some(Self::Korean),
            "zh" | "yue" if has(&["hans"]) => Some(Self::Simplified),
            "zh" | "yue" if has(&["hk", "mo", "yue"]) => Some(Self::HongKong),
            "zh" if has(&["hant", "tw"]) => Some(Self::Taiwan),
            "zh" => Some(Self::Simplified),
            _ => None,
        }
    }

    /// A family that comes in several forms names each with a suffix, as in "Noto Sans CJK JP". One
    /// that is made for one language has a name in that language.
    fn of_family(names: &[(String, Language)]) -> Option<Self> {
        let mut words = names.iter().flat_map(|(name, _)| name.split(' '));
        let by_suffix = words.find_map(|word| match word {
            "JP" => Some(Self::Japanese),
            "KR" => Some(Self::Korean),
            "SC" | "CN" | "GB" => Some(Self::Simplified),
            "TC" | "TW" => Some(Self::Taiwan),
            "HK" | "HC" => Some(Self::HongKong),
            _ => None,
        });
        by_suffix.or_else(|| {
            names.iter().find_map(|(_, language)| match language {
                Language::Japanese_Japan => Some(Self::Japanese),
                Language::Korean_Korea => Some(Self::Korean),
                Language::Chinese_PeoplesRepublicOfChina => Some(Self::Simplified),
                Language::Chinese_Taiwan => Some(Self::Taiwan),
                Language::Chinese_HongKongSAR => Some(Self::HongKong),
                _ => None,
            })
        })
    }

    fn is_traditional_chinese(self) -> bool {
        matches!(self, Self::Taiwan | Self::HongKong)
    }
}

pub(super) struct Preference {
    forms: Option<HanForms>,
    weight: u16,
}

impl Preference {
    pub(super) fn new(language: &str, weight: Option<u16>) -> Self {
        Self { forms: HanForms::of_language(language), weight: weight.unwrap_or(Weight::NORMAL.0) }
    }

    /// Orders first the faces for the language, then the upright ones, the nearest in weight, and
    /// the sans-serif ones.
    pub(super) fn rank<'a>(&self, face: &'a FaceInfo) -> impl Ord + use<'a> {
        let language_distance = match (self.forms, HanForms::of_family(&face.families)) {
            (Some(wanted), Some(forms)) if wanted == forms => 0,
            (Some(a), Some(b)) if a.is_traditional_chinese() && b.is_traditional_chinese() => 1,
            _ => 2,
        };
        (
            // macOS has a font of this name with a placeholder for every character.
            face.post_script_name.contains("LastResort"),
            language_distance,
            face.style != Style::Normal,
            face.weight.0.abs_diff(self.weight),
            face.stretch != Stretch::Normal,
            !face.post_script_name.contains("Sans"),
            &face.post_script_name,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn face(family: &str, language: Language, weight: u16) -> FaceInfo {
        FaceInfo {
            id: fontdb::ID::dummy(),
            source: fontdb::Source::File("none".into()),
            index: 0,
            families: vec![(family.to_owned(), language)],
            post_script_name: format!("{family} {weight}"),
            style: Style::Normal,
            weight: Weight(weight),
            stretch: Stretch::Normal,
            monospaced: false,
        }
    }

    #[test]
    fn language_counts_for_more_than_weight() {
        let english = Language::English_UnitedStates;
        let faces = [
            face("A Sans", english, 400),
            face("A Sans", english, 700),
            face("Pan Sans JP", english, 400),
            face("Pan Sans JP", english, 700),
            face("Pan Sans SC", english, 400),
            face("Pan Sans TC", english, 400),
            face("고딕", Language::Korean_Korea, 400),
        ];
        for (language, weight, expected) in [
            ("", None, "A Sans 400"),
            ("fr", Some(900), "A Sans 700"),
            ("ja", None, "Pan Sans JP 400"),
            ("ja_JP.UTF-8", Some(600), "Pan Sans JP 700"),
            ("zh", Some(700), "Pan Sans SC 400"),
            ("zh-Hans-HK", None, "Pan Sans SC 400"),
            ("ZH-tw", None, "Pan Sans TC 400"),
            ("zh-HK", None, "Pan Sans TC 400"),
            ("ko-KR", None, "고딕 400"),
        ] {
            let preference = Preference::new(language, weight);
            let best = faces.iter().min_by_key(|face| preference.rank(face)).unwrap();
            assert_eq!(best.post_script_name, expected, "for {language:?}");
        }
    }
}

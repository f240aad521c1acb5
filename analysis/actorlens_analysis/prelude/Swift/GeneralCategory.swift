// The category that Unicode gives each scalar.

extension Unicode {
    enum GeneralCategory: Hashable, Sendable {
        case uppercaseLetter
        case lowercaseLetter
        case titlecaseLetter
        case modifierLetter
        case otherLetter
        case nonspacingMark
        case spacingMark
        case enclosingMark
        case decimalNumber
        case letterNumber
        case otherNumber
        case connectorPunctuation
        case dashPunctuation
        case openPunctuation
        case closePunctuation
        case initialPunctuation
        case finalPunctuation
        case otherPunctuation
        case mathSymbol
        case currencySymbol
        case modifierSymbol
        case otherSymbol
        case spaceSeparator
        case lineSeparator
        case paragraphSeparator
        case control
        case format
        case surrogate
        case privateUse
        case unassigned
    }
}

extension Unicode.Scalar.Properties {
    var generalCategory: Unicode.GeneralCategory {
        if _has("Lu") { return .uppercaseLetter }
        if _has("Ll") { return .lowercaseLetter }
        if _has("Lt") { return .titlecaseLetter }
        if _has("Lm") { return .modifierLetter }
        if _has("Lo") { return .otherLetter }
        if _has("Mn") { return .nonspacingMark }
        if _has("Mc") { return .spacingMark }
        if _has("Me") { return .enclosingMark }
        if _has("Nd") { return .decimalNumber }
        if _has("Nl") { return .letterNumber }
        if _has("No") { return .otherNumber }
        if _has("Pc") { return .connectorPunctuation }
        if _has("Pd") { return .dashPunctuation }
        if _has("Ps") { return .openPunctuation }
        if _has("Pe") { return .closePunctuation }
        if _has("Pi") { return .initialPunctuation }
        if _has("Pf") { return .finalPunctuation }
        if _has("Po") { return .otherPunctuation }
        if _has("Sm") { return .mathSymbol }
        if _has("Sc") { return .currencySymbol }
        if _has("Sk") { return .modifierSymbol }
        if _has("So") { return .otherSymbol }
        if _has("Zs") { return .spaceSeparator }
        if _has("Zl") { return .lineSeparator }
        if _has("Zp") { return .paragraphSeparator }
        if _has("Cc") { return .control }
        if _has("Cf") { return .format }
        if _has("Cs") { return .surrogate }
        if _has("Co") { return .privateUse }
        return .unassigned
    }
}

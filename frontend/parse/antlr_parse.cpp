#include "frontend/parse/antlr_parse.h"

#include <memory>
#include <stdexcept>

namespace typein::frontend {
namespace {

using antlr4::ParserRuleContext;
using antlr4::Token;

class LexemeSource : public antlr4::TokenSource {
public:
  LexemeSource(std::span<const Lexeme> lexemes, const GrammarNames& names) : lexemes(lexemes), names(names) {}

  std::unique_ptr<Token> nextToken() override {
    if (next == lexemes.size()) return std::make_unique<antlr4::CommonToken>(Token::EOF);
    return std::make_unique<antlr4::CommonToken>(names.types[static_cast<std::size_t>(lexemes[next++].kind)]);
  }

  size_t getLine() const override { return 0; }
  size_t getCharPositionInLine() override { return 0; }
  antlr4::CharStream* getInputStream() override { return nullptr; }
  std::string getSourceName() override { return {}; }
  decltype(std::declval<antlr4::TokenSource>().getTokenFactory()) getTokenFactory() override { return {}; }

private:
  std::span<const Lexeme> lexemes;
  const GrammarNames& names;
  std::size_t next = 0;
};

class OneTokenPrediction : public antlr4::atn::ParserATNSimulator {
public:
  OneTokenPrediction(antlr4::Parser& parser, antlr4::atn::ParserATNSimulator& usual)
      : ParserATNSimulator(&parser, usual.atn, usual.decisionToDFA, usual.getSharedContextCache()) {}

  // The last alternative of a loop or an option is the way out of it.
  size_t adaptivePredict(antlr4::TokenStream* input, size_t decision, ParserRuleContext* /*context*/) override {
    const auto& alternatives = atn.getDecisionState(decision)->transitions;
    for (std::size_t i = 0; i + 1 < alternatives.size(); ++i)
      if (atn.nextTokens(alternatives[i]->target).contains(input->LA(1))) return i + 1;
    return alternatives.size();
  }
};

struct Fault {
  ParserRuleContext* context;
  std::size_t wantedToken;  // Or 0.
};

class StopAtFirstFault : public antlr4::DefaultErrorStrategy {
public:
  void sync(antlr4::Parser* /*parser*/) override {}
  void reportError(antlr4::Parser* /*parser*/, const antlr4::RecognitionException& /*error*/) override {}
  void recover(antlr4::Parser* parser, std::exception_ptr /*error*/) override { throw Fault{parser->getContext(), 0}; }

  Token* recoverInline(antlr4::Parser* parser) override {
    const antlr4::misc::IntervalSet wanted = parser->getExpectedTokensWithinCurrentRule();
    throw Fault{parser->getContext(), wanted.size() == 1 ? static_cast<std::size_t>(wanted.getMinElement()) : 0};
  }
};

class TreeCopier {
public:
  TreeCopier(const GrammarNames& names, std::span<const Lexeme> lexemes) : names(names), lexemes(lexemes) {}

  // A fault lies in the last child of each rule down to `faulty`.
  Node copy(const ParserRuleContext& context, const ParserRuleContext* faulty) const {
    Node node{.kind = names.rules[context.getRuleIndex()], .complete = faulty == nullptr};
    node.children.reserve(context.children.size());
    for (antlr4::tree::ParseTree* child : context.children) {
      const bool holdsFault = &context != faulty && child == context.children.back();
      if (auto* rule = dynamic_cast<ParserRuleContext*>(child))
        node.children.push_back(copy(*rule, holdsFault ? faulty : nullptr));
      else
        node.children.push_back(leaf(*static_cast<antlr4::tree::TerminalNode*>(child)->getSymbol()));
    }
    node.range = leaf(*context.start).range;
    node.range.end = node.children.empty() ? node.range.begin : node.children.back().range.end;
    return node;
  }

private:
  Node leaf(const Token& token) const {
    const std::size_t index = token.getTokenIndex();
    if (index < lexemes.size()) return {.kind = lexemes[index].kind, .range = lexemes[index].range};
    const std::uint32_t end = lexemes.empty() ? 0 : lexemes.back().range.end;
    return {.range = {end, end}};
  }

  const GrammarNames& names;
  std::span<const Lexeme> lexemes;
};

const ParserRuleContext& rootOf(const ParserRuleContext& context) {
  return context.parent ? rootOf(*static_cast<ParserRuleContext*>(context.parent)) : context;
}

Syntax knownSyntax(const std::string& name) {
  const Syntax syntax = syntaxNamed(name);
  if (syntax == Syntax::None) throw std::logic_error("frontend/parse/syntax.def lacks " + name);
  return syntax;
}

}  // namespace

GrammarNames::GrammarNames(const antlr4::Parser& parser) {
  const antlr4::dfa::Vocabulary& vocabulary = parser.getVocabulary();
  tokens.push_back(Syntax::None);
  for (std::size_t type = 1; type <= vocabulary.getMaxTokenType(); ++type)
    tokens.push_back(knownSyntax(vocabulary.getSymbolicName(type)));
  for (const std::string& name : parser.getRuleNames())
    rules.push_back(knownSyntax(name));
  types.fill(tokens.size());
  for (std::size_t type = 1; type < tokens.size(); ++type)
    types[static_cast<std::size_t>(tokens[type])] = type;
}

Parsed runParser(antlr4::Parser& parser, const GrammarNames& names, std::span<const Lexeme> lexemes,
                 const std::function<ParserRuleContext*()>& startRule) {
  LexemeSource source(lexemes, names);
  antlr4::BufferedTokenStream tokens(&source);
  parser.setErrorHandler(std::make_shared<StopAtFirstFault>());
  parser.setTokenStream(&tokens);
  parser.setInterpreter(new OneTokenPrediction(parser, *parser.getInterpreter<antlr4::atn::ParserATNSimulator>()));

  const TreeCopier copier(names, lexemes);
  Parsed parsed;
  try {
    parsed.tree = copier.copy(*startRule(), nullptr);
  } catch (const Fault& fault) {
    parsed.tree = copier.copy(rootOf(*fault.context), fault.context);
    const bool wantedOne = fault.wantedToken != 0 && fault.wantedToken < names.tokens.size();
    parsed.expected = wantedOne ? names.tokens[fault.wantedToken] : names.rules[fault.context->getRuleIndex()];
  }
  parsed.consumed = tokens.index();
  return parsed;
}

}  // namespace typein::frontend

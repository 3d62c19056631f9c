#include "tools/lsp/server.h"

#include "tools/lsp/answers.h"
#include "tools/lsp/channel.h"

#include <fmt/core.h>

#include <cstdio>
#include <stdexcept>

namespace typein::lsp {
namespace {

// The protocol's numbers.
constexpr int kParseError = -32700;
constexpr int kInvalidRequest = -32600;
constexpr int kMethodNotFound = -32601;
constexpr int kInvalidParameters = -32602;
constexpr int kInternalError = -32603;
constexpr int kNotInitialised = -32002;
constexpr int kRequestFailed = -32803;
constexpr int kInformation = 3;

constexpr int kDeepestJson = 64;
constexpr int kPauseMilliseconds = 400;      // After which a long listing is proofread.
constexpr std::size_t kShortListing = 2000;  // In bytes. Such a one is proofread at once.

struct Failure : std::runtime_error {
  Failure(int errorCode, const std::string& why) : std::runtime_error(why), code(errorCode) {}
  int code;
};

// "c64", or an editor's name for a language, such as "basic-c64".
std::optional<ir::Dialect> dialectNamed(const Json& name) {
  for (const ir::Traits* traits : ir::allTraits())
    if (name.is_string() && frontend::contains(name.get<std::string>(), traits->name)) return traits->dialect;
  return std::nullopt;
}

void send(Json message) {
  message["jsonrpc"] = "2.0";
  Channel::send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void notify(std::string_view method, Json parameters) {
  send({{"method", method}, {"params", std::move(parameters)}});
}

void sendError(const Json& id, int code, std::string_view why) {
  if (id.is_null() && code != kParseError && code != kInvalidRequest)
    fmt::print(stderr, "typein: error: {}\n", frontend::printable(why));
  else
    send({{"id", id}, {"error", {{"code", code}, {"message", why}}}});
}

class Server {
public:
  explicit Server(std::optional<ir::Dialect> dialect) : dialectOfCommandLine(dialect) { workspace.dialect = dialect; }

  // Lint waits for a pause, so a burst of keys costs one run of it, and no question waits behind that.
  int run() {
    while (!mustExit) {
      if (!channel.hasInputWithin(0) && (publishOne() || proofreadOne())) continue;
      const std::optional<std::string> message = channel.receive();
      if (!message) break;
      handle(*message);
    }
    return isShutDown ? 0 : 1;
  }

private:
  void sendDiagnostics(OpenFile& file) {
    notify("textDocument/publishDiagnostics", Answers(workspace, file).diagnostics());
  }

  void publish(OpenFile& file) {
    file.isProofread = workspace.viewOf(file).document().source().image.size() < kShortListing;
    if (file.isProofread) workspace.viewOf(file).examined.proofread();
    sendDiagnostics(file);
  }

  OpenFile* firstWithout(bool OpenFile::* done) {
    const auto found = std::ranges::find_if(workspace.files, [&](const auto& entry) { return !(entry.second.*done); });
    return found == workspace.files.end() ? nullptr : &found->second;
  }

  bool publishOne() {
    OpenFile* file = firstWithout(&OpenFile::isPublished);
    if (file == nullptr) return false;
    file->isPublished = true;
    guarded(nullptr, [&] { publish(*file); });
    return true;
  }

  bool proofreadOne() {
    OpenFile* file = firstWithout(&OpenFile::isProofread);
    if (file == nullptr || channel.hasInputWithin(kPauseMilliseconds)) return false;
    file->isProofread = true;
    guarded(nullptr, [&] {
      if (workspace.viewOf(*file).examined.proofread()) sendDiagnostics(*file);
    });
    return true;
  }

  template <class Work>
  void guarded(const Json& id, Work work) {
    try {
      work();
    } catch (const Failure& failure) {
      sendError(id, failure.code, failure.what());
    } catch (const frontend::Refusal& refusal) {
      sendError(id, kRequestFailed, refusal.why);
    } catch (const Json::exception& error) {
      sendError(id, kInvalidParameters, error.what());
    } catch (const std::exception& error) {
      sendError(id, kInternalError, error.what());
    }
  }

  void handle(const std::string& text) {
    // Copying a value recurses through it.
    const auto isShallow = [](int depth, Json::parse_event_t, const Json&) { return depth < kDeepestJson; };
    const Json message = Json::parse(text, isShallow, false);
    if (message.is_discarded()) return sendError(nullptr, kParseError, "the message is not JSON");
    if (!message.is_object()) return sendError(nullptr, kInvalidRequest, "the message is not an object");
    if (!message.contains("method")) return;  // The editor's answer to an edit.
    const Json id = message.value("id", Json());
    guarded(id, [&] {
      const std::string method = message["method"];
      const Json parameters = message.value("params", Json::object());
      if (id.is_null())
        take(method, parameters);
      else
        send({{"id", id}, {"result", answer(method, parameters)}});
    });
  }

  OpenFile& fileNamed(const Json& uri) {
    OpenFile* file = workspace.find(uri);
    if (file == nullptr) throw Failure(kInvalidParameters, uri.get<std::string>() + " is not open");
    return *file;
  }

  void configure(const Json& settings) {
    const std::optional<ir::Dialect> dialect =
        settings.is_object() ? dialectNamed(settings.value("dialect", Json())) : std::nullopt;
    workspace.dialect = dialect ? dialect : dialectOfCommandLine;
    workspace.forget();
  }

  void open(const Json& item) {
    OpenFile& file = workspace.open(item.at("uri"), item.at("text"));
    file.version = item.value("version", 0);
    if (const auto dialect = dialectNamed(item.value("languageId", Json()))) file.dialect = dialect;
  }

  void change(const Json& parameters) {
    OpenFile& file = fileNamed(parameters.at("textDocument").at("uri"));
    workspace.forget(&file);
    for (const Json& each : parameters.at("contentChanges")) {
      if (each.value("range", Json()).is_null())
        file.text = each.at("text");
      else
        file.replace(each["range"], each.at("text").get<std::string>());
    }
    if (const Json version = parameters["textDocument"].value("version", Json()); version.is_number())
      file.version = version;
  }

  void close(const std::string& uri) {
    workspace.close(uri);
    notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
  }

  void take(const std::string& method, const Json& parameters) {
    mustExit = method == "exit";
    if (!isInitialised || isShutDown) return;
    if (method == "textDocument/didOpen") open(parameters.at("textDocument"));
    if (method == "textDocument/didChange") change(parameters);
    if (method == "textDocument/didClose") close(parameters.at("textDocument").at("uri"));
    if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") workspace.forget();
    if (method == "workspace/didChangeConfiguration" && parameters.at("settings").contains("typein"))
      configure(parameters["settings"]["typein"]);
  }

  static void tell(const std::vector<frontend::Message>& notes) {
    if (notes.empty()) return;
    const std::string more = notes.size() > 1 ? fmt::format(" (and {} more notes)", notes.size() - 1) : "";
    notify("window/showMessage", {{"type", kInformation}, {"message", notes.front().text + more}});
  }

  Json execute(const Json& parameters) {
    const std::string name = parameters.at("command");
    if (name != kRenumberCommand && name != kLabelsCommand)
      throw Failure(kInvalidParameters, "there is no command " + name);
    const Json& arguments = parameters.at("arguments");
    Answers answers(workspace, fileNamed(arguments.at(0)));
    const Json edit =
        answers.command(name, arguments.size() > 1 && arguments[1].is_object() ? arguments[1] : Json::object());
    send({{"id", ++requestsSent},
          {"method", "workspace/applyEdit"},
          {"params", {{"label", "Renumber"}, {"edit", edit}}}});
    tell(answers.notes);
    return nullptr;
  }

  Json answer(const std::string& method, const Json& parameters) {
    static const std::map<std::string, Json (Answers::*)(const Json&)> kQuestions{
        {"textDocument/definition", &Answers::definition},
        {"textDocument/references", &Answers::references},
        {"textDocument/documentHighlight", &Answers::highlights},
        {"textDocument/prepareRename", &Answers::prepareRename},
        {"textDocument/rename", &Answers::rename},
        {"textDocument/hover", &Answers::hover},
        {"textDocument/completion", &Answers::completion},
        {"textDocument/documentSymbol", &Answers::symbols},
        {"textDocument/semanticTokens/full", &Answers::semanticTokens},
        {"textDocument/codeAction", &Answers::codeActions}};
    if (isShutDown) throw Failure(kInvalidRequest, "the server has been shut down");
    if (method == "initialize") {
      isInitialised = true;
      configure(parameters.value("initializationOptions", Json()));
      return {{"capabilities", capabilities()}, {"serverInfo", {{"name", "typein"}, {"version", TYPEIN_VERSION}}}};
    }
    if (!isInitialised) throw Failure(kNotInitialised, "initialize must come first");
    isShutDown = method == "shutdown";
    if (isShutDown) return nullptr;
    if (method == "workspace/executeCommand") return execute(parameters);
    const auto question = kQuestions.find(method);
    if (question == kQuestions.end()) throw Failure(kMethodNotFound, "typein does not answer " + method);
    Answers answers(workspace, fileNamed(parameters.at("textDocument").at("uri")));
    Json result = (answers.*question->second)(parameters);
    tell(answers.notes);
    return result;
  }

  Channel channel;
  Workspace workspace;
  std::optional<ir::Dialect> dialectOfCommandLine;
  bool isInitialised = false;
  bool isShutDown = false;
  bool mustExit = false;
  int requestsSent = 0;
};

}  // namespace

int serve(std::optional<ir::Dialect> dialect) {
  return Server(dialect).run();
}

}  // namespace typein::lsp
